//! A table of 4-bit values, on both parts of every slot. poulpy has no preset for it.
use crate::circuit::{Context, Keys, compile, make_keys};
use crate::client::Client;
use crate::table_keys::keys_layout;
use crate::{Backend, Bench, Sample, seconds_of, setting};
use poulpy_ckks::api::CKKSBootstrappingOps;
use poulpy_ckks::layouts::{
    BootstrappingPipeline, BootstrappingPlan, BootstrappingTechniques, CKKSCiphertextAlloc,
    CKKSPlaintextOwned, DFTOutputFormat, DFTPlan, DFTType, EncodedLut, EvalModPlan,
    SparseSecretEncapsulation,
};
use poulpy_ckks::polynomial::SplitStrategy;
use poulpy_ckks::presets::bootstrapping::{BootstrappingPreset, n15_d35_k180_p18_c2s};
use poulpy_ckks::test_suite::helpers::ckks_spec;
use poulpy_ckks::{CKKSInfos, CKKSLayout, CoeffsMeta};
use poulpy_hal::api::{ScratchOwnedAlloc, ScratchOwnedBorrow};
use poulpy_hal::layouts::{HostBytesBackend, Module, ScratchOwned};

const MESSAGE_BITS: usize = 4;
const MESSAGES: u32 = 1 << MESSAGE_BITS;

/// The layers and the giant step of each factor, after those of poulpy's presets.
const S2C_FACTORS: [(usize, usize); 3] = [(4, 4), (5, 128), (5, 2048)];
const C2S_FACTORS: [(usize, usize); 3] = [(4, 4096), (5, 256), (5, 8)];
const C2S_GUARD_BITS: usize = 6;
/// The exponential of poulpy's own tests of tables.
const EXP_DEGREE: usize = 31;
const EXP_INTERVAL: usize = 16;
const EXP_SQUARINGS: usize = 3;
/// Room for the whole parts of a matrix's entries, and of a polynomial's coefficients.
const MATRIX_ROOM_BITS: usize = 2;
const COEFFICIENT_ROOM_BITS: usize = 8;

pub struct Table {
    /// Lends its degree, its limbs, its secrets and their bounds.
    ring: BootstrappingPreset,
    input: CKKSLayout,
    raised: CKKSLayout,
    tables: [EncodedLut<CKKSPlaintextOwned<Backend>>; 1],
    client: Client,
    context: Context,
    keys: Keys,
    scratch: ScratchOwned<Backend>,
}

/// A permutation without fixed points, so that an untouched ciphertext fails the check.
fn function(x: u32) -> f64 {
    f64::from((5 * x + 3) % MESSAGES)
}

fn encode_table(
    ring: &BootstrappingPreset,
    log_scale: usize,
) -> EncodedLut<CKKSPlaintextOwned<HostBytesBackend>> {
    let entries: Vec<f64> = (0..MESSAGES).map(function).collect();
    let table = EncodedLut::general(
        &Module::<HostBytesBackend>::new(ring.n() as u64),
        &entries,
        ring.base2k().into(),
        CoeffsMeta::from_delta_budget(log_scale + MESSAGE_BITS, COEFFICIENT_ROOM_BITS),
        SplitStrategy::MinDepth,
    );
    table.unwrap()
}

fn plan(ring: &BootstrappingPreset, settings: &[String]) -> BootstrappingPlan {
    let transform = |kind, factors: &[(usize, usize)], scale| {
        let entries = CoeffsMeta::from_delta_budget(setting(settings, scale), MATRIX_ROOM_BITS);
        DFTPlan::new(
            kind,
            factors.to_vec(),
            DFTOutputFormat::SplitRealAndImag,
            entries,
        )
        .unwrap()
    };
    let log_exp_scale = setting(settings, "log_exp_scale");
    let plan = BootstrappingPlan::new(
        BootstrappingPipeline::S2CFirst,
        BootstrappingTechniques {
            sparse_secret_encapsulation: Some(SparseSecretEncapsulation {
                hamming_weight: ring.sparse_secret_hamming_weight(),
            }),
            eval_round_plus: None,
        },
        transform(DFTType::Encode, &C2S_FACTORS, "log_c2s_scale"),
        EvalModPlan::complex_exponential(
            EXP_DEGREE,
            EXP_INTERVAL,
            EXP_SQUARINGS,
            SplitStrategy::MinDepth,
            CoeffsMeta::from_delta_budget(log_exp_scale, COEFFICIENT_ROOM_BITS),
            log_exp_scale,
        ),
        transform(DFTType::Decode, &S2C_FACTORS, "log_s2c_scale"),
    );
    plan.unwrap().with_c2s_guard_bits(C2S_GUARD_BITS).unwrap()
}

impl Table {
    pub fn new(settings: &[String]) -> Self {
        let ring = n15_d35_k180_p18_c2s().unwrap();
        let log_scale = setting(settings, "log_scale");
        let table = encode_table(&ring, log_scale);
        let plan = plan(&ring, settings)
            .with_functional_bootstrap(&table)
            .unwrap();
        let input_bits = plan.input_k(log_scale + MESSAGE_BITS);
        // The output's scale is wider by the message, and it must leave room for the next S2C.
        let raised_bits = plan.functional_bootstrap_k(input_bits + MESSAGE_BITS, log_scale, &table);
        let layout = |bits: usize| ckks_spec(ring.n(), ring.base2k(), log_scale, bits - log_scale);
        let (input, raised) = (layout(input_bits), layout(raised_bits.unwrap()));
        let shapes = keys_layout(&ring, &plan, &input, &raised);
        let mut client = Client::new(&raised, ring.dense_secret_hamming_weight());
        let keys = make_keys(&mut client, &plan, &shapes);
        let module = &client.module;
        let context = compile(module, &plan, ring.base2k());
        let tables = [table.transfer_to(module)];
        let bytes =
            module.ckks_functional_bootstrap_tmp_bytes(&raised, &input, &context, &tables, &shapes);
        Self {
            ring,
            input,
            raised,
            tables,
            client,
            context,
            keys,
            scratch: ScratchOwned::<Backend>::alloc(bytes),
        }
    }
}

impl Bench for Table {
    fn description(&self) -> String {
        format!(
            r#""name": "N = 2^{}", "values": {}, "security": "128-bit, log QP <= {}""#,
            self.ring.log_n(),
            self.ring.n(),
            self.ring.max_dense_modulus()
        )
    }

    fn sample(&mut self) -> Sample {
        let (values, want): (Vec<f64>, Vec<f64>) = (0..self.ring.n())
            .map(|_| rand::random_range(0..MESSAGES))
            .map(|message| (f64::from(message), function(message)))
            .unzip();
        let input = self.client.encrypt_slots(&self.input, &values);
        let module = &self.client.module;
        let mut outputs = [module.ckks_ciphertext_alloc_from_glwe_infos(&self.raised)];
        let (context, tables, keys) = (&self.context, &self.tables, &self.keys);
        let scratch = &mut self.scratch.borrow();
        let seconds = seconds_of(|| {
            module
                .ckks_functional_bootstrap(&mut outputs, &input, context, tables, keys, scratch)
                .unwrap()
        });
        let [output] = outputs;
        let spare_bits = output.log_budget().checked_sub(input.log_budget());
        Sample {
            seconds,
            bits: self.client.bits(&output, &want),
            levels: spare_bits.expect("no room for the next S2C") / input.log_delta(),
        }
    }
}
