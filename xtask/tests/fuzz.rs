//! A few seconds of the fuzz target `check`, with a fixed seed and no coverage.

#[path = "../../fuzz/src/lib.rs"]
pub mod fuzz;

use std::fs;
use std::path::Path;

#[test]
fn spliced_programs_are_refused_or_built_with_no_panic() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../testdata/run");
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    // The target gives its files fixed names, which a public class would not match.
    let read = |path| fs::read_to_string(path).unwrap().replace("public class", "class");
    let texts: Vec<_> = paths.iter().map(read).collect();
    let (mut random, mut built) = (fastrand::Rng::with_seed(0), 0);
    for text in texts.iter().cycle().take(90) {
        let mut mutant = text.clone().into_bytes();
        for _ in 0..random.usize(1..4) {
            let donor = random.choice(&texts).unwrap().as_bytes();
            mutant = fuzz::splice::splice(&mutant, donor, &mut random).unwrap_or(mutant);
        }
        let outcome = std::panic::catch_unwind(|| fuzz::check_program(&mutant));
        built += usize::from(outcome.unwrap_or_else(|_| panic!("{}", mutant.escape_ascii())));
    }
    assert!(built > 0, "no mutant reached the end of the back end");
}
