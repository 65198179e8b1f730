/* A confidential transfer: the server moves an amount if the sender has it, and sees neither. */
#include "check.h"

#include <inttypes.h>
#include <tutti/integers.h>

static tutti_runtime *runtime;
static tutti_secret *secret;
static tutti_keys *keys;

static tutti_ciphertext *encrypted(uint64_t number) {
    tutti_ciphertext *x;
    check(tutti_ciphertext_create(&x, &error));
    check(tutti_encrypt_integers(runtime, secret,
                                 &(tutti_integers){TUTTI_UINT64, &number, .length = 1}, x, &error));
    return x;
}

static uint64_t decrypted(const tutti_ciphertext *x) {
    uint64_t number;
    check(tutti_decrypt_integers(runtime, secret, x, &number, 1, &error));
    return number;
}

static void operate(const char *name, const tutti_ciphertext *x, const tutti_ciphertext *y,
                    tutti_ciphertext *out) {
    check(tutti_operate(runtime, keys, name, (tutti_operand[]){{.encrypted = x}, {.encrypted = y}},
                        2, out, &error));
}

static void transfer(tutti_ciphertext *from, tutti_ciphertext *to, const tutti_ciphertext *amount) {
    tutti_ciphertext *moved;
    check(tutti_ciphertext_create(&moved, &error));
    operate("less_equal", amount, from, moved);
    operate("multiply", moved, amount, moved);
    operate("subtract", from, moved, from);
    operate("add", to, moved, to);
    tutti_ciphertext_free(moved);
}

int main(void) {
    tutti_set *set;
    check(tutti_runtime_create(NULL, &runtime, &error));
    check(tutti_set_open("WORDS", NULL, &set, &error));
    check(tutti_keygen(runtime, set, NULL, &secret, &keys, &error));

    tutti_ciphertext *from = encrypted(UINT64_C(10000000000000000001)), *to = encrypted(5),
                     *amount = encrypted(UINT64_C(6000000000000000000));
    for (int i = 0; i < 2; i++) { /* the second finds too little, and moves nothing */
        transfer(from, to, amount);
        printf("sender %" PRIu64 ", receiver %" PRIu64 "\n", decrypted(from), decrypted(to));
    }
    bool is_right = decrypted(from) == UINT64_C(4000000000000000001) &&
                    decrypted(to) == UINT64_C(6000000000000000005);

    tutti_ciphertext_free(from);
    tutti_ciphertext_free(to);
    tutti_ciphertext_free(amount);
    tutti_keys_free(keys);
    tutti_secret_free(secret);
    tutti_set_free(set);
    tutti_runtime_free(runtime);
    return is_right ? EXIT_SUCCESS : EXIT_FAILURE;
}
