//! The secret key's holder, who encrypts the inputs and checks the outputs.
use crate::{Backend, Bits, Ciphertext};
use poulpy_ckks::api::{CKKSDecryptOps, CKKSEncodingHostOps, CKKSEncryptOps};
use poulpy_ckks::layouts::{CKKSCiphertextAlloc, CKKSPlaintextAlloc, CKKSPlaintextOwned};
use poulpy_ckks::test_suite::{helpers::ckks_spec, presets::PRECISION_LOG_BUDGET};
use poulpy_ckks::{CKKSInfos, CKKSLayout, SetCKKSInfos};
use poulpy_core::api::{GLWESecretPreparedFactory, GLWESecretSampling};
use poulpy_core::layouts::{
    BackendGLWESecret, BackendGLWESecretPrepared, GLWESecretAlloc, LWEInfos,
};
use poulpy_hal::api::{ScratchOwnedAlloc, ScratchOwnedBorrow};
use poulpy_hal::layouts::{Module, ScratchOwned};
use poulpy_hal::source::Source;

/// Ample for making keys, encoding and decrypting, up to N = 2^15.
const SCRATCH_BYTES: usize = 256 << 20;

pub struct Client {
    pub module: Module<Backend>,
    pub secret: BackendGLWESecret<Backend>,
    pub scratch: ScratchOwned<Backend>,
    prepared: BackendGLWESecretPrepared<Backend>,
}

pub fn random_source() -> Source {
    Source::new(rand::random())
}

pub fn random_values(count: usize) -> Vec<f64> {
    (0..count).map(|_| rand::random_range(-1.0..=1.0)).collect()
}

impl Client {
    pub fn new(layout: &CKKSLayout, secret_weight: usize) -> Self {
        let module = Module::<Backend>::new(layout.n().as_usize() as u64);
        let mut secret = module.glwe_secret_alloc_from_infos(&layout.glwe_layout);
        module.glwe_secret_fill_ternary_hw(&mut secret, secret_weight, &mut random_source());
        let mut prepared = module.glwe_secret_prepared_alloc_from_infos(&layout.glwe_layout);
        module.glwe_secret_prepare(&mut prepared, &secret);
        Self {
            module,
            secret,
            scratch: ScratchOwned::<Backend>::alloc(SCRATCH_BYTES),
            prepared,
        }
    }

    pub fn plaintext(&self, layout: &CKKSLayout) -> CKKSPlaintextOwned<Backend> {
        let slots = layout.n().as_usize() / 2;
        let mut plaintext =
            self.module
                .ckks_plaintext_alloc_from_slots(slots, layout.base2k(), layout.k());
        plaintext.set_meta(layout.meta);
        plaintext
    }

    pub fn encrypt(&mut self, plaintext: &CKKSPlaintextOwned<Backend>) -> Ciphertext {
        let mut ciphertext = self
            .module
            .ckks_ciphertext_alloc(plaintext.base2k(), plaintext.k());
        let (errors, masks) = (&mut random_source(), &mut random_source());
        let scratch = &mut self.scratch.borrow();
        self.module
            .ckks_encrypt_sk(
                &mut ciphertext,
                plaintext,
                &self.prepared,
                errors,
                masks,
                scratch,
            )
            .unwrap();
        ciphertext
    }

    /// `values` has the real parts of the slots, then the imaginary parts.
    pub fn encrypt_slots(&mut self, layout: &CKKSLayout, values: &[f64]) -> Ciphertext {
        let mut plaintext = self.plaintext(layout);
        let (real, imaginary) = values.split_at(values.len() / 2);
        let scratch = &mut self.scratch.borrow();
        self.module
            .ckks_encode_slots_host_into(&mut plaintext, real, imaginary, scratch)
            .unwrap();
        self.encrypt(&plaintext)
    }

    /// The real parts of the slots, then the imaginary parts.
    fn decrypt(&mut self, ciphertext: &Ciphertext) -> Vec<f64> {
        let (n, limb) = (ciphertext.n().as_usize(), ciphertext.base2k().as_usize());
        let budget = ciphertext.log_budget().min(PRECISION_LOG_BUDGET);
        let mut plaintext = self.plaintext(&ckks_spec(n, limb, ciphertext.log_delta(), budget));
        let scratch = &mut self.scratch.borrow();
        self.module
            .ckks_decrypt(&mut plaintext, ciphertext, &self.prepared, scratch)
            .unwrap();
        let mut values = vec![0.0; n];
        let (real, imaginary) = values.split_at_mut(n / 2);
        self.module
            .ckks_decode_slots_host_into(&plaintext, real, imaginary, scratch)
            .unwrap();
        values
    }

    /// `want` has the real parts and then, for complex slots, the imaginary parts.
    pub fn bits(&mut self, ciphertext: &Ciphertext, want: &[f64]) -> Bits {
        let got = self.decrypt(ciphertext);
        let errors = got.iter().zip(want).map(|(got, want)| (got - want).abs());
        let mean = errors.clone().sum::<f64>() / want.len() as f64;
        let worst = errors.max_by(f64::total_cmp).unwrap();
        assert!(
            worst < 0.5,
            "the bootstrap lost the message: an error of {worst}"
        );
        Bits {
            worst: -worst.log2(),
            mean: -mean.log2(),
        }
    }
}
