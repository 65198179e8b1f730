//! poulpy's CKKS bootstraps. See ../../README.md for the protocol.
mod circuit;
mod client;
mod conventional;
mod ship;
mod table;
mod table_keys;

use std::time::Instant;

#[cfg(not(target_feature = "avx512ifma"))]
type Backend = poulpy_cpu_avx::NTT4x30Avx;
#[cfg(target_feature = "avx512ifma")]
type Backend = poulpy_cpu_avx512::NTT3x42Ifma;
type Ciphertext = poulpy_ckks::layouts::CKKSCiphertextOwned<Backend>;

/// Of the worst error, and of the mean.
#[derive(Clone, Copy)]
struct Bits {
    worst: f64,
    mean: f64,
}

/// One bootstrap of a fresh input.
struct Sample {
    seconds: f64,
    bits: Bits,
    levels: usize,
}

trait Bench {
    /// The JSON fields that are the same for every run.
    fn description(&self) -> String;
    fn sample(&mut self) -> Sample;
}

fn setting(settings: &[String], name: &str) -> usize {
    let value = settings
        .iter()
        .find_map(|text| text.strip_prefix(name)?.strip_prefix('='));
    value
        .and_then(|value| value.parse().ok())
        .unwrap_or_else(|| panic!("give {name}=NUMBER"))
}

fn seconds_of(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

fn measure(bench: &mut dyn Bench, runs: usize) -> String {
    let mut samples: Vec<Sample> = (0..runs).map(|_| bench.sample()).collect();
    let seconds = samples
        .iter()
        .map(|sample| sample.seconds)
        .fold(f64::INFINITY, f64::min);
    samples.sort_by(|a, b| a.bits.worst.total_cmp(&b.bits.worst));
    let Sample { bits, levels, .. } = samples[runs / 2]; // the median, as tutti bench reports it
    let description = bench.description();
    let precision = format!(r#""bits": {}, "mean_bits": {}"#, bits.worst, bits.mean);
    format!(r#"{{{description}, "seconds": {seconds}, {precision}, "levels": {levels}}}"#)
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let mut bench: Box<dyn Bench> = match arguments.split_first() {
        Some((kind, [])) if kind == "conventional" => Box::new(conventional::Conventional::new()),
        Some((kind, settings)) if kind == "ship" => Box::new(ship::Ship::new(settings)),
        Some((kind, settings)) if kind == "table" => Box::new(table::Table::new(settings)),
        _ => panic!("usage: peer-poulpy conventional | ship NAME=NUMBER... | table NAME=NUMBER..."),
    };
    println!();
    for request in std::io::stdin().lines().map(Result::unwrap) {
        let (_cores, runs) = request.split_once(' ').expect("a request is CORES RUNS");
        println!("{}\n", measure(bench.as_mut(), runs.parse().unwrap()));
    }
}
