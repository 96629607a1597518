package research

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/kljensen/snowball/english"
)

const (
	maxQuestionBytes = 4 << 10
	// characterWeight is what a lone Chinese character is worth beside a pair.
	characterWeight = 0.25
	// mostRemembered bounds the words whose stems a query keeps.
	mostRemembered = 50_000
)

// chineseStopWords blanks the words that make a sentence a question.
var chineseStopWords = strings.NewReplacer("为什么", " ", "為什麼", " ", "是什么", " ", "什么", " ", "什麼", " ",
	"怎么样", " ", "怎么", " ", "怎麼", " ", "怎样", " ", "如何", " ", "吗", " ", "嗎", " ", "呢", " ")

// term is a stem to search for.
type term struct {
	stem   string
	kind   wordKind
	weight float64
}

// query is a question, ready to be matched against passages by one goroutine.
type query struct {
	terms []term
	// inQuotes is the question as it looks where a text only cites it.
	inQuotes []byte

	splitter
	initials [256]bool      // the first bytes of the stems, which rule most words out
	termOf   map[string]int // a word's index in terms, or -1
	counts   []int
}

func checkQuestion(question string) error {
	if len(question) > maxQuestionBytes {
		return fmt.Errorf("the question has %d bytes, and the limit is %d; shorten it", len(question), maxQuestionBytes)
	}
	if strings.TrimSpace(question) == "" {
		return errors.New("the question is empty; give one after the graph's name, or as \"question\" in the input")
	}
	if len(termsOf(question)) == 0 {
		return errors.New("the question has no words to search for; add some")
	}
	return nil
}

// parseQuery reads a question. If that ends with focus, those words together
// weigh at least twice as much as the others, so that a refinement is heeded.
func parseQuery(question, focus string) *query {
	q := &query{terms: termsOf(question), inQuotes: []byte(`"` + question + `"`), termOf: map[string]int{}}
	q.counts = make([]int, len(q.terms))
	var focused []term
	if strings.HasSuffix(question, " "+focus) {
		focused = termsOf(focus)
	}
	for i, t := range q.terms {
		q.initials[t.stem[0]] = true
		if slices.Contains(focused, t) {
			q.terms[i].weight *= 2 * max(1, float64(len(q.terms)-len(focused))/float64(len(focused)))
		}
	}
	return q
}

// termsOf returns a text's distinct stems, without the commonest words unless
// there are no others.
func termsOf(text string) []term {
	for _, all := range []bool{false, true} {
		var terms []term
		words := text
		if !all {
			words = chineseStopWords.Replace(text)
		}
		new(splitter).words([]byte(words), func(word []byte, kind wordKind) {
			t := term{stem(string(word)), kind, 1}
			if kind == character {
				t.weight = characterWeight
			}
			if kind != part && (all || !english.IsStopWord(string(word))) && !slices.Contains(terms, t) {
				terms = append(terms, t)
			}
		})
		if len(terms) > 0 {
			return terms
		}
	}
	return nil
}

func stem(word string) string {
	const longestWord = 40
	if len(word) > longestWord || len(word) != utf8.RuneCountInString(word) {
		return word
	}
	return english.Stem(word, true)
}

// match counts each term in a text, into q.counts. It returns the number of
// words, and whether the text is about the question at all: lone characters make
// it so only if most of them are there.
func (q *query) match(text []byte) (words int, found bool) {
	clear(q.counts)
	q.words(text, func(word []byte, kind wordKind) {
		if kind == whole {
			words++
		}
		if q.initials[word[0]] {
			if i := q.index(word); i >= 0 {
				q.counts[i]++
			}
		}
	})
	balance := 0
	for i, t := range q.terms {
		switch {
		case t.kind == whole:
			found = found || q.counts[i] > 0
		case q.counts[i] > 0:
			balance++
		default:
			balance--
		}
	}
	return words, found || balance > 0
}

func (q *query) index(word []byte) int {
	i, known := q.termOf[string(word)]
	if !known {
		if len(q.termOf) == mostRemembered {
			clear(q.termOf)
		}
		stem := stem(string(word))
		i = slices.IndexFunc(q.terms, func(t term) bool { return t.stem == stem })
		q.termOf[string(word)] = i
	}
	return i
}
