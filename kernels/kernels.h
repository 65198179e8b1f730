/* The contract between the arithmetic back ends and everything above them.
 *
 * A row is an array of residues of one modulus: 32-bit words if the modulus was made narrow,
 * otherwise 64-bit. Rows are aligned to ROW_ALIGN and hold values in [0, p) unless a kernel says
 * otherwise. Position i of a transformed row is the value at psi^(2 bitrev(i) + 1), for the least
 * primitive 2N-th root psi. Every back end gives the same bits. No kernel allocates or fails. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    ROW_ALIGN = 64,
    TILE = 16,         /* words; the unit of key layouts and of coefficient ranges */
    TILES_AT_ONCE = 4, /* a dot is fastest on a range that is a multiple of these */
    MIN_LOG_N = 7,     /* eight vectors of the widest back end */
    MAX_LOG_N = 16,
    MAX_LIMBS = 8,
    NARROW_BITS = 30, /* the largest primes that fit 32-bit and 64-bit words: 4p must not wrap */
    WIDE_BITS = 60,
};

/* ---- Arithmetic modulo a prime ---- */

struct modulus {
    const struct residue_kernels *kernels;
    uint64_t p;
    unsigned log_n;
    /* In the back end's own format; see modulus_init. */
    const void *twiddles, *inverse_twiddles, *lane_selectors;
    const uint16_t *reversed_vectors;
};

/* A transformed row as a kernel reads it: through X -> X^galois or, if it comes from a transform
 * 2^log_repeat times shorter than N, with each word repeated. Not both. A short row must be
 * followed by ROW_ALIGN readable bytes. */
struct operand {
    const void *row;
    uint32_t galois, log_repeat;
};

/* x y, or x alone if y.row is NULL. */
struct product {
    struct operand x, y;
    bool negate;
};

struct sum {
    const struct product *terms;
    unsigned count;
};

/* x times a pair of key rows. Tile t of both rows lies at key + t * stride bytes: TILE words of the
 * first, then TILE words of the second. Reading a tile prefetches the one `ahead` bytes on, unless
 * that is 0. */
struct key_term {
    struct operand x;
    const void *key;
    uint32_t stride, ahead;
    const struct combination *lift; /* for key_switch: if not NULL, what makes x */
};

/* Many small rotations of one row are read fastest along the orbit of its first tile. Step i has
 * the exponents of that tile times g_i = (-1)^i 5^-(i/2), and tile i of an unwound row is the first
 * tile of its image under g_i. A rotation by -u slots then only starts 2u tiles further on. */
struct orbit_step {
    uint32_t tile;   /* where step i lies in a row */
    uint32_t galois; /* 1 / g_i, which takes an unwound tile back there */
};

#define ONE_FIFTH 0xcccccccdU /* modulo 2^32 */

/* out[k] = extra[k] + the sum over the terms of x times key row k.
 *
 * Keys whose residues fit three quarters of a word may be packed. A tile is then TILE words, each a
 * residue of the first row below the top third of the second's, and TILE half-words with the rest.
 */
struct dot {
    const struct key_term *terms;
    unsigned count;
    struct sum extra[2];
    void *out[2];
    bool packed;
    bool lazy; /* some x may come from a lazy lift; the same for all dots of a call */
    /* If not NULL, the keys' tiles follow it, and every x is an unwound row, with `galois` 1. */
    const struct orbit_step *orbit;
};

/* Pairs of key rows, tile by tile and then pair by pair. Each pair's tile is as a dot reads it. */
struct panel {
    const void *base;
    unsigned terms;
    bool packed;
};

/* out[k] = the sum over the key's terms t of operand first + t times row k of term t. */
struct window {
    unsigned first;
    void *out[2];
};

/* It is fastest on runs of four neighbouring windows, in order, whose operands share an
 * automorphism four by four. */
struct window_dots {
    struct panel key;
    const struct operand *operands; /* none is short */
    const struct window *windows;
    unsigned operand_count, count;
    void *scratch; /* windows_scratch_bytes, aligned to ROW_ALIGN */
};

static inline size_t windows_scratch_bytes(unsigned operands, unsigned terms) {
    size_t in_blocks = 2 * (operands + 2 * (size_t)terms), in_quads = 27 * (size_t)terms / 2;
    return (in_blocks > in_quads ? in_blocks : in_quads) * ROW_ALIGN;
}

enum { MAX_WEIGHTED_SUMS = 64, WEIGHTED_SCRATCH_BYTES = 512 << 10 };

/* out[2i + k] = the sum over the terms t of in[2t + k] times weight t of sum i. No row is both in
 * and out. */
struct weighted_sums {
    const void *const *in;
    void *const *out;
    const void *const *weights; /* of each sum */
    unsigned terms, count;      /* at least 1 of each */
    void *scratch;              /* aligned to ROW_ALIGN */
    unsigned log_repeat;        /* of plain weights, which may be short rows as operands may */
};

enum { MAX_SERIES_TERMS = 128, MAX_SERIES_POINTS = 256 };

/* With x_t = twist_t in[t], and z = X^((2k + 1) N / out_count),
 *     out[k] = lead_k sum_t z^t x_t  +  sum_t z^t sum_(i > 0) update_i x_(t + i).
 * Term t of the table is twist_t and update_t; the leads follow, two to a term. Both counts are
 * powers of two, with 2 <= in_count <= out_count <= N / TILE. */
struct series_sums {
    struct panel table;
    const void *const *in;
    void *const *out;
    unsigned in_count, out_count;
};

/* constant + the sum of weights[i] rows[i]. The rows may belong to other moduli: row i holds values
 * below bounds[i], which is at most 2^32 or 2^63. Weights and constant are in [0, p). */
struct combination {
    unsigned count;
    const void *rows[MAX_LIMBS];
    uint64_t weights[MAX_LIMBS], bounds[MAX_LIMBS], constant;
    const void *warm; /* if not NULL, `lift` prefetches two rows' bytes from here as it works */
    bool lazy;        /* `lift` may leave its result unreduced, which only a lazy dot can read */
};

/* What a division adds to its remainder's transform y, to give scale row + weight y. */
struct addend {
    const void *row;
    uint64_t scale, weight;
};

/* Workers can share a transform of all N points. They do the `count` parts of its first stage,
 * which fill the row `between`, and then those of its second. */
struct transform_part {
    unsigned index, count; /* a power of two, from 2 to most_transform_parts */
    bool is_second;
    void *between;
};

static inline unsigned most_transform_parts(unsigned log_n) {
    return log_n <= 10 ? 1 : log_n < 13 ? 1U << (log_n - 10) : 8;
}

struct residue_kernels {
    const char *name;
    size_t word_bytes;
    void (*prepare)(struct modulus *m, uint64_t psi, void *tables);

    /* Negacyclic NTT of 2^log_n points, MIN_LOG_N <= log_n <= m->log_n. dst may be src. */
    void (*forward)(const struct modulus *m, void *dst, const void *src, unsigned log_n);
    /* dst = scale * NTT^-1(src) + offset, on all N points. dst may be src. */
    void (*inverse)(const struct modulus *m, void *dst, const void *src, uint64_t scale,
                    uint64_t offset);

    /* Basis extension, without and with the transform of its result. */
    void (*combine)(const struct modulus *m, void *dst, const struct combination *c, size_t n);
    void (*lift)(const struct modulus *m, void *dst, const struct combination *c, unsigned log_n);
    /* A rounded division, on all N points. dst is not the addend. */
    void (*add_lift)(const struct modulus *m, void *dst, const struct combination *c,
                     const struct addend *addend);

    /* A part of add_lift, or of lift if there is no addend; and one of inverse. The first stage of
     * that reads only words [index N / count, (index + 1) N / count) of src. */
    void (*lift_part)(const struct modulus *m, void *dst, const struct combination *c,
                      const struct addend *addend, struct transform_part part);
    void (*inverse_part)(const struct modulus *m, void *dst, const void *src, uint64_t scale,
                         uint64_t offset, struct transform_part part);

    /* Sums of products, reduced once. dst may be a term's row only if that is read unpermuted. */
    void (*sum)(const struct modulus *m, void *dst, struct sum sum);
    /* Words [begin, end) of it, both multiples of TILES_AT_ONCE tiles. */
    void (*sum_range)(const struct modulus *m, void *dst, struct sum sum, size_t begin, size_t end);
    /* Tiles [begin, end) of the unwound x, which is not short. `begin` is even. */
    void (*unwind)(const struct modulus *m, void *dst, struct operand x, size_t begin, size_t end);
    /* On the words in [begin, end) of the keys, both multiples of TILE. The dots advance together,
     * tile by tile, so what they share is fetched once. */
    void (*dot)(const struct modulus *m, const struct dot *dots, unsigned count, size_t begin,
                size_t end);
    /* Whole dots that make their own operands. A term's `lift` is lazily lifted into its x, which
     * is not short. Other terms may read that row too, if they come later and have the same
     * `galois`. */
    void (*key_switch)(const struct modulus *m, const struct dot *dots, unsigned count);
    /* These two also work on the words in [begin, end). Each key tile is loaded once. */
    void (*window_dots)(const struct modulus *m, const struct window_dots *dots, size_t begin,
                        size_t end);
    void (*series)(const struct modulus *m, const struct series_sums *sums, size_t begin,
                   size_t end);
    /* On the words in [begin, end), both multiples of TILE. Each weight is one word. */
    void (*scalar_sums)(const struct modulus *m, const struct weighted_sums *sums, size_t begin,
                        size_t end);
    /* Each weight is a row whose words i and N - 1 - i are equal, as those of a real plaintext are.
     * A sum has the first halves of its own, tile by tile and then term by term. This works on the
     * words in [begin, end) of the first half, and on their mirror images in the second. */
    void (*plain_sums)(const struct modulus *m, const struct weighted_sums *sums, size_t begin,
                       size_t end);

    /* One tile of a pair of key rows, packed as a dot reads it. */
    void (*pack_tile)(void *tile, const void *first, const void *second);

    /* dst = src mod 2^bits, on n words of any value. */
    void (*mask)(void *dst, const void *src, unsigned bits, size_t n);
    /* Masks n words to the bit length of p, and puts those below p at the front of dst, in order.
     * Returns how many they are; its time depends on them. dst has room for n, and is src or any
     * word outside it. */
    size_t (*sift)(const struct modulus *m, void *dst, const void *src, size_t n);
    /* Digit `index` of the centred residue in balanced base 2^bits, plus 2^(bits - 1). Digits have
     * mean zero; with one bit they are the non-adjacent form, two thirds of which are zero. */
    void (*digit)(const struct modulus *m, void *dst, const void *src, unsigned bits,
                  unsigned index);
    /* Digits 1 to `count` of the centred residue in any balanced base, as values in [0, 2p): digit
     * 0 is left out, and the last takes all that remains. 4 <= base < p / 2. */
    void (*gadget)(const struct modulus *m, void *const *dst, const void *src, uint32_t base,
                   unsigned count);
    /* Adds rows of n 16-bit words to `total`, modulo 2^16. n is a multiple of 32. */
    void (*add_halfwords)(uint16_t *total, const uint16_t *const *rows, size_t count, size_t n);

    /* For the benchmarks' floors: up to `count` butterflies in registers, or multiply-accumulates
     * from L1, on single residues modulo an odd p. They return how many they did. */
    size_t (*bare_butterflies)(uint64_t p, size_t count);
    size_t (*bare_products)(uint64_t p, size_t count);
};

/* ---- Floating point ---- */

struct complex_row {
    double *re, *im;
};

struct real_kernels {
    /* Between the n coefficients of a polynomial modulo X^n - i and its values, in place, without
     * the factor 1/n. Position k is the value at exp(2 pi i (4 bitrev(k) + 1) / 4n), and
     * MIN_LOG_N - 1 <= log_n. `twiddles` come from fft_twiddles, for this size or a larger one. */
    void (*fft_forward)(struct complex_row row, struct complex_row twiddles, unsigned log_n);
    void (*fft_inverse)(struct complex_row row, struct complex_row twiddles, unsigned log_n);
    /* dst = exp(2 pi i turns), for |turns| < 2^50. `turns` may be dst.re. */
    void (*unit_roots)(struct complex_row dst, const double *turns, size_t n);
    /* dst = round(scale * src) + offset, in words of `word_bytes`. The result must fit. */
    void (*round)(void *dst, size_t word_bytes, const double *src, double scale, uint64_t offset,
                  size_t n);
    /* Turns uniform words into samples, in place and in constant time: bit 0 is the sign, and the
     * magnitude is the number of `tails` above the other 63 bits. n is a multiple of 128. */
    void (*sample_symmetric)(uint64_t *words, const uint64_t *tails, unsigned tail_count, size_t n);
};

/* ---- AES-128 in counter mode, for public seeds only: portable C is not constant-time ---- */

enum { AES_BLOCK = 16, AES_ROUNDS = 10, AES_BATCH = 32 };

struct aes_key {
    uint8_t round_keys[AES_ROUNDS + 1][AES_BLOCK];
};

/* Encrypts `blocks` counters, a multiple of AES_BATCH, starting from `first`. Only the last four
 * bytes count, big-endian. */
typedef void aes_ctr_kernel(uint8_t *dst, const struct aes_key *key, const uint8_t first[AES_BLOCK],
                            size_t blocks);

void aes_expand_key(struct aes_key *key, const uint8_t bytes[AES_BLOCK]);

/* ---- Choosing a back end ---- */

/* Of those that a processor has, the last is the best. ISA_AVX512 includes IFMA. */
enum isa { ISA_PORTABLE, ISA_AVX2, ISA_AVX512_DOUBLES, ISA_AVX512, ISA_NEON, ISA_COUNT };

struct backend {
    enum isa isa;
    const struct residue_kernels *bits30, *bits50, *bits60;
    const struct real_kernels *real;
    aes_ctr_kernel *aes_ctr;
};

const char *isa_name(enum isa isa);
bool isa_available(enum isa isa);
enum isa isa_best(void);
/* `isa` must be available. */
struct backend backend_for(enum isa isa);

/* p is a prime, 1 mod 2N, below 2^NARROW_BITS if `narrow` and below 2^WIDE_BITS otherwise. The
 * caller owns `tables`: modulus_table_bytes, aligned to ROW_ALIGN. With NULL, only `sift` works. */
size_t modulus_table_bytes(unsigned log_n, bool narrow);
void modulus_init(struct modulus *m, const struct backend *backend, uint64_t p, unsigned log_n,
                  bool narrow, void *tables);

/* Fills 2^log_n twiddles. */
void fft_twiddles(const struct real_kernels *real, struct complex_row twiddles, unsigned log_n);
