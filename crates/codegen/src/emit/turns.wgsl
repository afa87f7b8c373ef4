var<private> vw_turns: u32;
var<private> vw_looping: u32;

// Counts one turn of a loop in the code that has this mark.
fn vw_out_of_turns(mark: u32) -> bool {
    vw_turns++;
    vw_looping = select(vw_looping, mark, vw_turns <= MOST);
    return vw_turns > MOST;
}
