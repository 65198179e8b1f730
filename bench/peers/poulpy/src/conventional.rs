//! The conventional bootstrap, at the smallest of poulpy's presets.
use crate::circuit::{Context, Keys, compile, make_keys};
use crate::client::{Client, random_values};
use crate::{Backend, Bench, Sample, seconds_of};
use poulpy_ckks::api::CKKSBootstrappingOps;
use poulpy_ckks::layouts::CKKSCiphertextAlloc;
use poulpy_ckks::presets::bootstrapping::{BootstrappingPreset, n15_d35_k180_p18_c2s};
use poulpy_ckks::test_suite::presets::{CIBackend, preset_for_backend};
use poulpy_core::layouts::LWEInfos;
use poulpy_hal::api::{ScratchOwnedAlloc, ScratchOwnedBorrow};
use poulpy_hal::layouts::ScratchOwned;

pub struct Conventional {
    preset: BootstrappingPreset,
    client: Client,
    context: Context,
    keys: Keys,
    scratch: ScratchOwned<Backend>,
}

impl Conventional {
    pub fn new() -> Self {
        // A key for every rotation would take five times the memory.
        let preset = n15_d35_k180_p18_c2s()
            .unwrap()
            .with_power_of_two_keys()
            .unwrap();
        let preset = preset_for_backend::<Backend, CIBackend<Backend>>(&preset).unwrap();
        let (input, output) = (preset.input_layout(), preset.bootstrap_layout());
        let mut client = Client::new(&output, preset.dense_secret_hamming_weight());
        let keys = make_keys(&mut client, preset.plan(), preset.keys_layout());
        let context = compile(&client.module, preset.plan(), preset.base2k());
        let bytes =
            client
                .module
                .ckks_bootstrap_tmp_bytes(&output, &input, &context, preset.keys_layout());
        Self {
            preset,
            client,
            context,
            keys,
            scratch: ScratchOwned::<Backend>::alloc(bytes),
        }
    }
}

impl Bench for Conventional {
    fn description(&self) -> String {
        // poulpy refuses to build a preset with a key beyond this bound.
        format!(
            r#""name": "{}", "slots": {}, "complex": true, "security": "128-bit, log QP <= {}""#,
            self.preset.name(),
            self.preset.n() / 2,
            self.preset.max_dense_modulus()
        )
    }

    fn sample(&mut self) -> Sample {
        let values = random_values(self.preset.n());
        let input = self
            .client
            .encrypt_slots(&self.preset.input_layout(), &values);
        let module = &self.client.module;
        let mut output =
            module.ckks_ciphertext_alloc_from_glwe_infos(&self.preset.bootstrap_layout());
        let scratch = &mut self.scratch.borrow();
        let seconds = seconds_of(|| {
            module
                .ckks_bootstrap(&mut output, &input, &self.context, &self.keys, scratch)
                .unwrap()
        });
        Sample {
            seconds,
            bits: self.client.bits(&output, &values),
            levels: (output.k().as_usize() - input.k().as_usize()) / self.preset.log_delta(),
        }
    }
}
