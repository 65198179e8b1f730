//! SHIP's half bootstrap, from real coefficients to slots. poulpy has no preset for it.
use crate::client::{Client, random_source, random_values};
use crate::{Backend, Bench, Ciphertext, Sample, seconds_of, setting};
use poulpy_ckks::CKKSInfos;
use poulpy_ckks::api::CKKSShipOps;
use poulpy_ckks::layouts::{
    CKKSCiphertextAlloc, CKKSPlaintextVecHostCodec, ShipKeySet, ShipKeysLayout, ShipKeysPrepared,
    ShipPlan, ShipSecretSpec,
};
use poulpy_ckks::test_suite::helpers::ckks_spec;
use poulpy_core::layouts::{GGLWELayout, LWEInfos, Rank};
use poulpy_hal::AlignedBuf;
use poulpy_hal::api::{ScratchOwnedAlloc, ScratchOwnedBorrow};
use poulpy_hal::layouts::{HostBytesBackend, Module, ScratchOwned};

type Keys = ShipKeysPrepared<AlignedBuf, Backend>;

/// The nearest to SHIP's 31 that divides N, as poulpy requires.
const SPARSE_WEIGHT: usize = 32;
const DENSE_WEIGHT: usize = 512;

pub struct Ship {
    plan: ShipPlan,
    limb_bits: usize,
    client: Client,
    keys: Keys,
    scratch: ScratchOwned<Backend>,
}

/// The shape that poulpy gives the multiplexers' keys, so that no other key is wider.
fn key_layout(plan: &ShipPlan, limb_bits: usize, digit_limbs: usize) -> ShipKeysLayout {
    let digit_bits = digit_limbs * limb_bits;
    let key = GGLWELayout {
        n: plan.n().into(),
        base2k: limb_bits.into(),
        dnum: plan.raised_k(limb_bits).div_ceil(digit_bits).into(),
        k_aux: digit_bits.into(),
        rank_in: Rank(1),
        rank_out: Rank(1),
        k_digit: digit_bits.into(),
        k_offset: 0usize.into(),
        stride: 1,
    };
    ShipKeysLayout {
        mux_dsize: digit_limbs,
        tensor_key: key.into(),
        conjugation_key: key.into(),
        complex: false,
    }
}

fn make_keys(client: &mut Client, plan: &ShipPlan, layout: &ShipKeysLayout) -> Keys {
    let scratch = &mut client.scratch.borrow();
    let keys = ShipKeySet::generate::<Backend, f64>(
        &client.module,
        &Module::<HostBytesBackend>::new(plan.n() as u64),
        plan,
        layout.tensor_key.base2k,
        &ShipSecretSpec::sample(plan, &mut random_source()),
        &client.secret,
        layout,
        &mut random_source(),
        &mut random_source(),
        scratch,
    );
    keys.unwrap().prepare(&client.module, scratch).unwrap()
}

impl Ship {
    pub fn new(settings: &[String]) -> Self {
        let get = |name| setting(settings, name);
        let (log_gamma, log_scale, limb_bits) =
            (get("log_gamma"), get("log_scale"), get("limb_bits"));
        let budget = log_gamma + get("levels") * log_scale;
        let plan = ShipPlan::new(
            get("log_n"),
            log_gamma,
            log_scale,
            budget,
            SPARSE_WEIGHT,
            get("window"),
            get("mux_base"),
            get("theta"),
        )
        .unwrap();
        let raised = ckks_spec(
            plan.n(),
            limb_bits,
            log_scale,
            plan.raised_k(limb_bits) - log_scale,
        );
        let mut client = Client::new(&raised, DENSE_WEIGHT);
        let keys = make_keys(
            &mut client,
            &plan,
            &key_layout(&plan, limb_bits, get("digit_limbs")),
        );
        let module = &client.module;
        let input = module.ckks_ciphertext_alloc(limb_bits.into(), limb_bits.into());
        let output = module.ckks_ciphertext_alloc_from_glwe_infos(&raised);
        let bytes = CKKSShipOps::<Backend, f64>::ckks_ship_bootstrap_tmp_bytes(
            module, &output, &input, &keys,
        );
        let scratch = ScratchOwned::<Backend>::alloc(bytes.unwrap());
        Self {
            plan,
            limb_bits,
            client,
            keys,
            scratch,
        }
    }

    /// What S2C would leave: the values over gamma, in the first half of the coefficients.
    fn encrypt_coefficients(&mut self, values: &[f64]) -> Ciphertext {
        let gamma = (self.plan.log_gamma() as f64).exp2();
        let mut coefficients: Vec<f64> = values.iter().map(|value| value / gamma).collect();
        coefficients.resize(self.plan.n(), 0.0);
        let bottom = ckks_spec(self.plan.n(), self.limb_bits, self.limb_bits, 0);
        let mut plaintext = self.client.plaintext(&bottom);
        plaintext.encode_host_floats(&coefficients).unwrap();
        self.client.encrypt(&plaintext)
    }
}

impl Bench for Ship {
    fn description(&self) -> String {
        format!(
            r#""name": "SHIP without S2C, N = 2^{}", "slots": {}, "complex": false, "security": "none stated, log QP {}""#,
            self.plan.log_n(),
            self.plan.half_n(),
            self.keys.tensor_key().k().as_usize()
        )
    }

    fn sample(&mut self) -> Sample {
        let values = random_values(self.plan.half_n());
        let input = self.encrypt_coefficients(&values);
        let (module, keys) = (&self.client.module, &self.keys);
        let raised_bits = self.plan.raised_k(self.limb_bits);
        let mut output = module.ckks_ciphertext_alloc(self.limb_bits.into(), raised_bits.into());
        let scratch = &mut self.scratch.borrow();
        let seconds = seconds_of(|| {
            CKKSShipOps::<Backend, f64>::ckks_ship_bootstrap_into(
                module,
                &mut output,
                &input,
                keys,
                scratch,
            )
            .unwrap()
        });
        Sample {
            seconds,
            bits: self.client.bits(&output, &values),
            // The next input needs room for gamma.
            levels: (output.log_budget() - self.plan.log_gamma()) / output.log_delta(),
        }
    }
}
