package research

import (
	"bytes"
	"regexp"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// wordKind says how a word was found in a text.
type wordKind int

const (
	whole     wordKind = iota // a word, or two neighbours in a script without spaces
	part                      // a piece of an identifier, such as "once" in RecoverOnce
	character                 // one character of a script without spaces
)

func inWord(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9'
	}
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

// unspaced reports whether r's script has no spaces to find its words by.
func unspaced(r rune) bool {
	return r >= 0xe00 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai))
}

// colourCode, in a saved log, would otherwise stick to the word after it.
var colourCode = regexp.MustCompile(`\x1b\[[0-9;]*m`)

// splitter finds words. It keeps its buffer from text to text.
type splitter struct{ word []byte }

// words visits the words of a text in lower case. Each is valid during its visit.
func (s *splitter) words(text []byte, visit func(word []byte, kind wordKind)) {
	word := s.word[:0]
	partStart := 0
	previous := ' '
	endWord := func() {
		if partStart > 0 {
			visit(word[partStart:], part)
		}
		if len(word) > 0 {
			visit(word, whole)
		}
		word = word[:0]
		partStart = 0
	}
	if bytes.IndexByte(text, 0x1b) >= 0 {
		text = colourCode.ReplaceAll(text, nil)
	}
	for _, r := range string(norm.NFKC.Bytes(text)) {
		switch {
		case !inWord(r):
			endWord()
		case unspaced(r):
			endWord()
			visit(utf8.AppendRune(word, r), character)
			if unspaced(previous) {
				visit(utf8.AppendRune(utf8.AppendRune(word, previous), r), whole)
			}
		default:
			lower := unicode.ToLower(r)
			if lower != r && len(word) > 0 && unicode.IsLower(previous) {
				visit(word[partStart:], part)
				partStart = len(word)
			}
			word = utf8.AppendRune(word, lower)
		}
		previous = r
	}
	endWord()
	s.word = word
}
