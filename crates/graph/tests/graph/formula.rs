//! The formula parser.

use veinwork_graph::formula::Formula;

#[test]
fn operators_bind_as_in_mathematics() {
    for (text, expected) in [
        ("1+2*3", 7.0),
        ("(1+2)*3", 9.0),
        ("2^3^2", 512.0),
        ("-2^2", -4.0),
        ("2**-1", 0.5),
        ("8/4/2", 1.0),
        ("1-2-3", -4.0),
        (" 1e-1 * .5e+1 ", 0.5),
    ] {
        assert_eq!(Formula::parse(text, &[]).unwrap().constant(), Some(expected), "{text}");
    }
}

#[test]
fn anything_else_is_refused_with_its_place() {
    let deep = "(".repeat(1000);
    for (text, expected) in [
        ("a +", "at character 4"),
        ("a; } fn x() {", "found `;`"),
        ("sine(a)", "did you mean `sin`?"),
        ("pow(a)", "`pow` takes 2"),
        ("1e99", "a finite number"),
        ("é", "unknown name `é`"),
        (&deep, "nests too deeply"),
    ] {
        let error = Formula::parse(text, &["a".to_owned()]).unwrap_err().to_string();
        assert!(error.contains(expected), "{text}: {error}");
    }
}
