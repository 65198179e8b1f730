//! TFHE-rs's operations on a pair of 64-bit integers. See ../../README.md for the protocol.
use std::time::Instant;
use tfhe::integer::{RadixCiphertext, RadixClientKey, ServerKey, gen_keys_radix};
use tfhe::shortint::parameters::v1_8::V1_8_PARAM_MESSAGE_2_CARRY_2_KS32_PBS_TUNIFORM_2M128 as SET;

const BLOCKS: usize = 32;

struct Operation {
    name: &'static str,
    clear: fn(u64, u64) -> u64,
    encrypted: fn(&ServerKey, &RadixCiphertext, &RadixCiphertext) -> RadixCiphertext,
}

/// These leave no carry behind, and choose their algorithms by the number of threads.
const OPERATIONS: [Operation; 3] = [
    Operation {
        name: "add",
        clear: u64::wrapping_add,
        encrypted: ServerKey::add_parallelized,
    },
    Operation {
        name: "less",
        clear: |x, y| u64::from(x < y),
        encrypted: |key, x, y| key.lt_parallelized(x, y).into_radix(1, key),
    },
    Operation {
        name: "multiply",
        clear: u64::wrapping_mul,
        encrypted: ServerKey::mul_parallelized,
    },
];

fn seconds(operation: &Operation, client: &RadixClientKey, server: &ServerKey, run: u64) -> f64 {
    let [x, y] = [1, 2].map(|k| (2 * run + k).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let (a, b) = (client.encrypt(x), client.encrypt(y));
    let start = Instant::now();
    let result = (operation.encrypted)(server, &a, &b);
    let seconds = start.elapsed().as_secs_f64();
    let found: u64 = client.decrypt(&result);
    assert_eq!(found, (operation.clear)(x, y), "{}", operation.name);
    seconds
}

fn main() {
    let (client, server) = gen_keys_radix(SET, BLOCKS);
    println!();
    for request in std::io::stdin().lines().map(Result::unwrap) {
        let (_, runs) = request.split_once(' ').expect("a request is CORES RUNS");
        for operation in &OPERATIONS {
            let least = (0..runs.parse().unwrap())
                .map(|run| seconds(operation, &client, &server, run))
                .fold(f64::INFINITY, f64::min);
            println!(r#"{{"name": "{}", "seconds": {least}}}"#, operation.name);
        }
        println!();
    }
}
