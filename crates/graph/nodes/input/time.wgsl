fn time(time: f32) -> f32 {
    return time;
}

fn phase(time: f32, period: f32) -> f32 {
    return fract(limited(time / select(1.0, period, period > 1e-20)));
}
