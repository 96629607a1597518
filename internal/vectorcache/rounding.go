package vectorcache

import (
	"math"
	"slices"
)

const (
	// groupSize is how many numbers of a vector share a step. Some models give a few
	// dimensions far larger numbers than the rest, and these coarsen only their own group.
	groupSize = 32
	// querySteps is the number of steps between 0 and 1 in a rounded query.
	querySteps = 1 << 24
	// margin covers the rounding of the query, which moves a score by less than
	// 3e-6 in 8,192 dimensions, and that of floating-point arithmetic.
	margin = 1e-5
)

// roundedVector is a vector in little more than a quarter of the space.
type roundedVector struct {
	groups []group
	// distance is how far the rounded vector is from the true one.
	distance float64
}

// group holds numbers as whole multiples of a step. A vector's last group is filled up with zeros.
type group struct {
	step      float32
	multiples [groupSize]int8
}

func groupCount(dims int) int { return (dims + groupSize - 1) / groupSize }

func roundVector(vector []float32) roundedVector {
	// Grow gives the capacity that is really allocated, which item.bytes counts.
	groups := slices.Grow([]group(nil), groupCount(len(vector)))
	var squares float64
	for numbers := range slices.Chunk(vector, groupSize) {
		g := roundGroup(numbers)
		for i, x := range numbers {
			lost := float64(x) - float64(g.multiples[i])*float64(g.step)
			squares += lost * lost
		}
		groups = append(groups, g)
	}
	return roundedVector{groups: groups, distance: math.Sqrt(squares)}
}

func roundGroup(numbers []float32) group {
	var largest float64
	for _, x := range numbers {
		size := math.Abs(float64(x))
		if size > largest {
			largest = size
		}
	}
	if largest == 0 {
		return group{}
	}
	g := group{step: float32(largest / math.MaxInt8)}
	scale := math.MaxInt8 / largest
	for i, x := range numbers {
		g.multiples[i] = int8(math.RoundToEven(float64(x) * scale))
	}
	return g
}

// roundedQuery holds whole numbers, since Go multiplies those by bytes faster than floats.
type roundedQuery struct {
	dims   int
	groups [][groupSize]int64
}

// roundQuery takes a vector whose length is at most 1.
func roundQuery(vector []float32) roundedQuery {
	groups := make([][groupSize]int64, groupCount(len(vector)))
	for i, x := range vector {
		groups[i/groupSize][i%groupSize] = int64(math.RoundToEven(float64(x) * querySteps))
	}
	return roundedQuery{dims: len(vector), groups: groups}
}

// ceiling returns a number that the dot product of the true vectors does not
// exceed. Moving a vector changes its dot product with a unit vector by at most
// the distance that it moves.
func (q roundedQuery) ceiling(v roundedVector) float64 {
	var sum float64
	for i := range v.groups {
		g := &v.groups[i]
		sum += float64(dot(&q.groups[i], &g.multiples)) * float64(g.step)
	}
	return sum/querySteps + v.distance + margin
}

// dot takes most of a search's time. It is written out because the compiler does not unroll loops.
func dot(a *[groupSize]int64, b *[groupSize]int8) int64 {
	sum := a[0]*int64(b[0]) + a[1]*int64(b[1]) + a[2]*int64(b[2]) + a[3]*int64(b[3])
	sum += a[4]*int64(b[4]) + a[5]*int64(b[5]) + a[6]*int64(b[6]) + a[7]*int64(b[7])
	sum += a[8]*int64(b[8]) + a[9]*int64(b[9]) + a[10]*int64(b[10]) + a[11]*int64(b[11])
	sum += a[12]*int64(b[12]) + a[13]*int64(b[13]) + a[14]*int64(b[14]) + a[15]*int64(b[15])
	sum += a[16]*int64(b[16]) + a[17]*int64(b[17]) + a[18]*int64(b[18]) + a[19]*int64(b[19])
	sum += a[20]*int64(b[20]) + a[21]*int64(b[21]) + a[22]*int64(b[22]) + a[23]*int64(b[23])
	sum += a[24]*int64(b[24]) + a[25]*int64(b[25]) + a[26]*int64(b[26]) + a[27]*int64(b[27])
	sum += a[28]*int64(b[28]) + a[29]*int64(b[29]) + a[30]*int64(b[30]) + a[31]*int64(b[31])
	return sum
}
