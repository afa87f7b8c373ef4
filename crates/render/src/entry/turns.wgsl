// Once one pixel has run out of turns the render has failed, so the others give up at once.
fn vw_start_turns() {
    vw_turns = select(0u, MOST, atomicLoad(&vw_runaway) != 0u);
}

// lavapipe has its own count, which takes in built-in loops too. Past it, every loop ends after one
// turn, so a loop of two tells whether that has happened.
fn vw_report_turns() {
    var vw_turned = 0;
    while vw_turned < min(vw_job.size.x + 1, 2) {
        vw_turned++;
    }
    if vw_turns > MOST || vw_turned < 2 {
        atomicMax(&vw_runaway, vw_looping);
    }
}
