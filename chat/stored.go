package chat

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
)

// cutContent is the fast path for a text message as MarshalJSON writes it. It
// reads the content, which is nearly all of the bytes, in one pass and with one
// allocation, and returns the JSON with an empty content in its place.
func cutContent(data []byte) (content string, rest []byte, ok bool) {
	const opening, within = `,"content":"`, 256
	at := bytes.Index(data[:min(len(data), within)], []byte(opening))
	// With no other brace before it, the key is the message's own.
	if at < 0 || !bytes.HasPrefix(data, []byte(`{"type":"`)) || bytes.IndexByte(data[1:at], '{') >= 0 {
		return "", nil, false
	}
	start := at + len(opening)
	content, length, ok := unquote(data[start:])
	if !ok {
		return "", nil, false
	}
	rest = slices.Concat(data[:start], data[start+length:])
	// Another key, perhaps escaped, could overrule this one.
	if bytes.Count(rest, []byte(`"content"`)) > 1 || bytes.Contains(rest, []byte(`"lc"`)) || bytes.Contains(rest, []byte(`\u`)) {
		return "", nil, false
	}
	return content, rest, true
}

// bareFields reads what cutContent leaves of a message with only a role, an id
// and text.
func bareFields(rest []byte) (role Role, id string, ok bool) {
	rest, ok = bytes.CutSuffix(rest, []byte(`","content":""}`))
	kind, rawID, found := bytes.Cut(rest, []byte(`","id":"`))
	if !ok || !found || plainPrefix(rawID) < len(rawID) {
		return "", "", false
	}
	switch string(kind) {
	case `{"type":"human`:
		return RoleUser, string(rawID), true
	case `{"type":"ai`:
		return RoleAssistant, string(rawID), true
	}
	return "", "", false
}

// unquote reads a JSON string up to its closing quote, at data[length]. It gives
// up on surrogates, which MarshalJSON never writes, and on anything invalid.
func unquote(data []byte) (text string, length int, ok bool) {
	var out strings.Builder
	for i := 0; ; {
		end := i + plainPrefix(data[i:])
		if end+1 >= len(data) || data[end] < ' ' {
			return "", 0, false
		}
		if data[end] == '"' {
			out.Write(data[i:end])
			return out.String(), end, true
		}
		if i == 0 {
			// Capped, because a short text may have long tool calls behind it.
			out.Grow(min(len(data), 4096))
		}
		out.Write(data[i:end])
		if escape := strings.IndexByte(`n"\t/rbf`, data[end+1]); escape >= 0 {
			out.WriteByte("\n\"\\\t/\r\b\f"[escape])
			i = end + 2
			continue
		}
		i = end + 6
		if data[end+1] != 'u' || i > len(data) {
			return "", 0, false
		}
		code, err := strconv.ParseUint(string(data[end+2:i]), 16, 16)
		if err != nil || utf16.IsSurrogate(rune(code)) {
			return "", 0, false
		}
		out.WriteRune(rune(code))
	}
}

// plainPrefix counts the bytes before the first quote, backslash or control character.
func plainPrefix(data []byte) (n int) {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for ; n+8 <= len(data); n += 8 {
		// Subtracting borrows into a byte's high bit just where that byte is too small.
		word := binary.LittleEndian.Uint64(data[n:])
		control, quote, backslash := word-ones*' ', (word^ones*'"')-ones, (word^ones*'\\')-ones
		if (control|quote|backslash)&^word&highs != 0 {
			break
		}
	}
	for n < len(data) && data[n] >= ' ' && data[n] != '"' && data[n] != '\\' {
		n++
	}
	return n
}
