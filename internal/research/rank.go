package research

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"math"
	"path"
	"regexp"
	"slices"
	"strings"
)

const (
	// k1 and b are BM25's usual constants.
	k1 = 1.2
	b  = 0.75

	passagesKept = 10
)

// Passage is a piece of a file. File is relative to the folder, and Line is where Text starts.
type Passage struct {
	File  string  `json:"file"`
	Line  int     `json:"line"`
	Text  string  `json:"text"`
	Score float64 `json:"score"`
}

// Best is the few passages with the highest scores, the highest first.
type Best []Passage

// Reduce returns the best of both. Ties go by file and line, so the result does
// not depend on how the files were batched.
func (best Best) Reduce(more Best) Best {
	all := append(append(Best{}, best...), more...)
	slices.SortStableFunc(all, func(x, y Passage) int {
		return cmp.Or(cmp.Compare(y.Score, x.Score), cmp.Compare(x.File, y.File), cmp.Compare(x.Line, y.Line))
	})
	return all[:min(len(all), passagesKept)]
}

// Figures is what BM25 must know about a whole folder.
type Figures struct {
	Files    int `json:"files"`
	Passages int `json:"passages"`
	Words    int `json:"words"`
	// Having is the number of passages that have each term.
	Having map[string]int `json:"having,omitempty"`
}

// Reduce adds the figures up.
func (f Figures) Reduce(more Figures) Figures {
	sum := Figures{f.Files + more.Files, f.Passages + more.Passages, f.Words + more.Words, map[string]int{}}
	maps.Copy(sum.Having, f.Having)
	for stem, n := range more.Having {
		sum.Having[stem] += n
	}
	return sum
}

// count returns the figures of some files, and those of them that match.
func (q *query) count(ctx context.Context, dir, encoding string, files []string) (f Figures, matching []string, skipped []Skip, err error) {
	f.Having = map[string]int{}
	last := ""
	skipped, err = readPassages(ctx, dir, encoding, files, func(file string, _ int, text []byte) {
		if file != last {
			f.Files++
			last = file
		}
		words, found := q.match(text)
		f.Passages++
		f.Words += words
		for i, n := range q.counts {
			if n > 0 {
				f.Having[q.terms[i].stem]++
			}
		}
		if found && (len(matching) == 0 || matching[len(matching)-1] != file) {
			matching = append(matching, file)
		}
	})
	return f, matching, skipped, err
}

// rank returns the best passages of some files.
func (q *query) rank(ctx context.Context, dir, encoding string, files []string, f Figures) (best Best, skipped []Skip, err error) {
	best = Best{}
	last := ""
	weight := 0.0
	skipped, err = readPassages(ctx, dir, encoding, files, func(file string, line int, text []byte) {
		words, found := q.match(text)
		if !found {
			return
		}
		if file != last {
			last = file
			weight = weightOf(file)
		}
		score := weight * q.bm25(words, f)
		if bytes.Contains(text, q.inQuotes) {
			score /= 2 // it asks the question, which is not to answer it
		}
		score = math.Ceil(score*1e6) / 1e6 // processors differ in the last bits
		if len(best) < passagesKept || score >= best[len(best)-1].Score {
			best = best.Reduce(Best{{file, line, string(text), score}})
		}
	})
	return best, skipped, err
}

// bm25 scores the passage that was matched last.
func (q *query) bm25(words int, f Figures) (score float64) {
	length := float64(words) * float64(f.Passages) / float64(max(f.Words, 1))
	for i, t := range q.terms {
		n := float64(q.counts[i])
		having := float64(f.Having[t.stem])
		rarity := math.Log(1 + (float64(f.Passages)-having+0.5)/(having+0.5))
		score += t.weight * rarity * n * (k1 + 1) / (n + k1*(1-b+b*length))
	}
	return score
}

var testFile = regexp.MustCompile(`(^|/)(testdata/|test_)|[._]test\.\w+$`)

// weightOf prefers prose, which explains, to source, and source to its tests.
func weightOf(file string) float64 {
	switch {
	case testFile.MatchString(file):
		return 0.5
	case isProse(file):
		return 1
	}
	return 0.75
}

func isProse(file string) bool {
	return slices.Contains([]string{".md", ".markdown", ".mdx", ".txt", ".rst", ".adoc"}, strings.ToLower(path.Ext(file))) ||
		path.Base(file) == "README"
}
