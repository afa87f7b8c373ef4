fn result(input: f32, low: f32, high: f32) -> f32 {
    return ease(share_between(input, low, high));
}
