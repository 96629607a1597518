package anthropic

import (
	"slices"
	"strings"
)

const (
	cacheKey = "cache_control"
	// maxCacheMarks is the most that the API takes in one request.
	maxCacheMarks = 4
)

// markForCache marks the system prompt and the end of a conversation that is likely
// to go on, unless the user has set marks. A single question gets none, as writing to
// the cache costs more. The marks are on blocks, since Bedrock and Vertex refuse one
// on the whole request.
func (r request) markForCache(system []object, turns []turn) {
	inExtra := 0
	for key, value := range r.extra {
		inExtra += strings.Count(key, cacheKey) + strings.Count(string(value), `"`+cacheKey+`"`)
	}
	blocks := slices.Clone(system)
	for _, t := range turns {
		blocks = append(blocks, t.Content...)
	}
	marked := slices.DeleteFunc(blocks, func(b object) bool { return b[cacheKey] == nil })
	if inExtra > 0 || len(marked) > 0 {
		// A client that marks each new message would soon have too many.
		excess := min(max(0, len(marked)+inExtra-maxCacheMarks), len(marked))
		for _, b := range marked[:excess] {
			delete(b, cacheKey)
		}
		return
	}
	if r.dialect.NoCache || len(r.Tools) == 0 && len(turns) < 3 {
		return
	}
	markLast(system)
	// A reply at the end may close with thinking, which takes no mark.
	if last := turns[len(turns)-1]; last.Role == "user" {
		markLast(last.Content)
	}
}

func markLast(blocks []object) {
	if len(blocks) > 0 {
		blocks[len(blocks)-1][cacheKey] = object{"type": "ephemeral"}
	}
}
