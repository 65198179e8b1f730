// Lattigo's CKKS bootstrapping. See ../README.md for the protocol.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"time"

	"github.com/tuneinsight/lattigo/v6/circuits/ckks/bootstrapping"
	"github.com/tuneinsight/lattigo/v6/core/rlwe"
	"github.com/tuneinsight/lattigo/v6/schemes/ckks"
	"github.com/tuneinsight/lattigo/v6/utils/sampling"
)

const memoryLimit = 12 << 30

type bench struct {
	name      string
	params    ckks.Parameters
	logSlots  int
	secret    *rlwe.SecretKey
	encoder   *ckks.Encoder
	evaluator *bootstrapping.Evaluator
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func newBench(logSlots int, dense bool) bench {
	name, set := "N15QP768H192H32", bootstrapping.N15QP768H192H32
	if dense {
		name, set = "N16QP1767H32768H32", bootstrapping.N16QP1767H32768H32
	}
	params := must(ckks.NewParametersFromLiteral(set.SchemeParams))
	// Left unset, these default to a ring twice as large and a modulus beyond the published one.
	literal := set.BootstrappingParams
	literal.LogN = &set.SchemeParams.LogN
	literal.LogP = set.SchemeParams.LogP
	literal.Xs = set.SchemeParams.Xs
	literal.LogSlots = &logSlots
	circuit := must(bootstrapping.NewParametersFromLiteral(params, literal))
	secret := rlwe.NewKeyGenerator(params).GenSecretKeyNew()
	keys, _, err := circuit.GenEvaluationKeys(secret)
	check(err)
	evaluator := must(bootstrapping.NewEvaluator(circuit, keys))
	return bench{name, params, logSlots, secret, ckks.NewEncoder(params), evaluator}
}

func (b bench) encryptRandom() ([]complex128, *rlwe.Ciphertext) {
	values := make([]complex128, 1<<b.logSlots)
	for i := range values {
		values[i] = sampling.RandComplex128(-1, 1)
	}
	plaintext := ckks.NewPlaintext(b.params, 0)
	plaintext.LogDimensions.Cols = b.logSlots
	check(b.encoder.Encode(values, plaintext))
	return values, must(rlwe.NewEncryptor(b.params, b.secret).EncryptNew(plaintext))
}

// bits gives those of the worst error and of the mean. It counts real and imaginary parts as values of their own.
func (b bench) bits(want []complex128, ciphertext *rlwe.Ciphertext) (float64, float64) {
	got := make([]complex128, len(want))
	check(b.encoder.Decode(rlwe.NewDecryptor(b.params, b.secret).DecryptNew(ciphertext), got))
	worst, sum := 0.0, 0.0
	for i := range got {
		re, im := math.Abs(real(got[i]-want[i])), math.Abs(imag(got[i]-want[i]))
		worst, sum = max(worst, re, im), sum+re+im
	}
	if !(worst < 0.5) {
		log.Fatalf("the bootstrap lost the message: an error of %g", worst)
	}
	return -math.Log2(worst), -math.Log2(sum / float64(2*len(got)))
}

func (b bench) measure(runs int) map[string]any {
	var seconds, bits, meanBits []float64
	for range runs {
		values, input := b.encryptRandom()
		runtime.GC() // keeps the last run's garbage out of this one's time
		start := time.Now()
		output := must(b.evaluator.Bootstrap(input))
		seconds = append(seconds, time.Since(start).Seconds())
		worst, mean := b.bits(values, output)
		bits, meanBits = append(bits, worst), append(meanBits, mean)
	}
	slices.Sort(bits)
	return map[string]any{
		"name":      b.name,
		"seconds":   slices.Min(seconds),
		"bits":      bits[runs/2], // the median over runs, as tutti bench reports it
		"mean_bits": slices.Min(meanBits),
		"slots":     1 << b.logSlots,
		"levels":    b.evaluator.OutputLevel(),
		"security":  fmt.Sprintf("128-bit, log QP %.0f", b.evaluator.BootstrappingParameters.LogQP()),
	}
}

func main() {
	logSlots := flag.Int("log-slots", 14, "log2 of the number of complex slots")
	dense := flag.Bool("dense", false, "take the set at N = 2^16 with a dense secret")
	flag.Parse()
	debug.SetMemoryLimit(memoryLimit)
	b := newBench(*logSlots, *dense)
	for {
		fmt.Println()
		var cores, runs int
		if _, err := fmt.Scanln(&cores, &runs); err != nil {
			return
		}
		check(json.NewEncoder(os.Stdout).Encode(b.measure(runs)))
	}
}
