//! Decodes, parses, checks and compiles any bytes as a small program, and asks for its views.

#![no_main]

use fastrand::Rng;
use libfuzzer_sys::{fuzz_crossover, fuzz_mutator, fuzz_target, fuzzer_mutate};
use slc_fuzz::splice::splice;

fuzz_target!(|input: &[u8]| {
    slc_ide::with_large_stack(|| slc_fuzz::check_program(input));
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let mut random = Rng::with_seed(seed.into());
    let spliced = splice(&data[..size], &data[..size], &mut random).filter(|_| random.u8(..4) > 0);
    let written = spliced.and_then(|text| write(&text, data.get_mut(..max_size)?));
    written.unwrap_or_else(|| fuzzer_mutate(data, size, max_size))
});

fuzz_crossover!(|text: &[u8], donor: &[u8], out: &mut [u8], seed: u32| {
    let spliced = splice(text, donor, &mut Rng::with_seed(seed.into()));
    spliced.and_then(|text| write(&text, out)).unwrap_or(0)
});

/// Puts `text` at the start of `out`, if it fits, and gives its length.
fn write(text: &[u8], out: &mut [u8]) -> Option<usize> {
    out.get_mut(..text.len())?.copy_from_slice(text);
    Some(text.len())
}
