package vectorcache

import (
	"math"
	"math/rand/v2"
	"testing"
)

func exactDot(a, b []float32) (sum float64) {
	for i := range a {
		sum += float64(a[i]) * float64(b[i])
	}
	return sum
}

// unit scales a vector to length 1, unless it is zero.
func unit(vector []float32) []float32 {
	length := math.Sqrt(exactDot(vector, vector))
	if length == 0 {
		return vector
	}
	for i, x := range vector {
		vector[i] = float32(float64(x) / length)
	}
	return vector
}

func randomVector(random *rand.Rand, dims int) []float32 {
	vector := make([]float32, dims)
	for i := range vector {
		vector[i] = float32(random.NormFloat64())
	}
	return unit(vector)
}

// lostIn returns the direction in which rounding moved a vector away, which is the worst query for it.
func lostIn(vector []float32) []float32 {
	rounded := roundVector(vector)
	lost := make([]float32, len(vector))
	for i, x := range vector {
		g := rounded.groups[i/groupSize]
		lost[i] = float32(float64(x) - float64(g.multiples[i%groupSize])*float64(g.step))
	}
	return unit(lost)
}

func TestCeilingIsJustAboveTheScore(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for name, shape := range map[string]func([]float32){
		"even":           func([]float32) {},
		"zero":           func(v []float32) { clear(v) },
		"one axis":       func(v []float32) { clear(v[1:]) },
		"one very large": func(v []float32) { v[0] = -1 },
		"mostly tiny": func(v []float32) {
			for i := 1; i < len(v); i++ {
				v[i] *= 1e-42
			}
		},
	} {
		for _, dims := range []int{1, 3, 31, 32, 33, 384, 1536, 8192} {
			vector := randomVector(random, dims)
			shape(vector)
			vector = unit(vector)
			for _, query := range [][]float32{vector, lostIn(vector), randomVector(random, dims), make([]float32, dims)} {
				above := roundQuery(query).ceiling(roundVector(vector)) - exactDot(query, vector)
				// A ceiling that is much higher would have a search read many more rows.
				if !(above >= 0 && above < 0.02) {
					t.Errorf("%s in %d dimensions: the ceiling is %v above the score, want 0 to 0.02", name, dims, above)
				}
			}
		}
	}
}

func BenchmarkCeiling(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 1))
	query := roundQuery(randomVector(random, 384))
	vector := roundVector(randomVector(random, 384))
	for b.Loop() {
		query.ceiling(vector)
	}
}
