package cli

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
)

// commandLine spells a command for a POSIX shell, on the database in use.
func (e *Env) commandLine(name string, flags []string, args ...string) string {
	if e.flags.Changed("db") {
		flags = append([]string{"--db", portableURL(e.URL())}, flags...)
	}
	if e.encryptStore {
		flags = append(flags, "--encrypt-store")
	}
	words := slices.Concat(e.program(), []string{name}, args, flags)
	if slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "-") }) {
		words = slices.Concat(e.program(), []string{name}, flags, []string{"--"}, args)
	}
	for i, word := range words {
		words[i] = shellQuote(word)
	}
	return strings.Join(words, " ")
}

// program returns the words that start this program again.
func (e *Env) program() []string {
	if e.app.Name != "" {
		return []string{e.app.Name}
	}
	// The binary of "go run" has a long, passing path in the build cache.
	info, ok := debug.ReadBuildInfo()
	if !ok || !goRunFolder.MatchString(filepath.ToSlash(filepath.Dir(os.Args[0]))) || info.Main.Path == "" {
		return os.Args[:1:1]
	}
	folder := "." + strings.TrimPrefix(info.Path, info.Main.Path)
	if _, err := os.Stat("go.mod"); err != nil {
		folder = info.Path
	}
	return []string{"go", "run", folder}
}

var (
	goRunFolder = regexp.MustCompile(`/go-build\d+/b\d+/exe$|/[0-9a-f]{64}-d$`)
	plainWord   = regexp.MustCompile(`^[\w@%+:,./-]+$`)
)

// portableURL makes a path work from any folder, and takes the password out of a URL.
func portableURL(db string) string {
	if !urlScheme.MatchString(db) {
		if abs, err := filepath.Abs(db); err == nil {
			return abs
		}
		return db
	}
	u, err := url.Parse(db)
	if err != nil {
		return "URL"
	}
	if _, has := u.User.Password(); has {
		u.User = url.UserPassword(u.User.Username(), "PASSWORD")
	}
	query := u.Query()
	for name := range query {
		if strings.Contains(strings.ToLower(name), "password") {
			query.Set(name, "PASSWORD")
			u.RawQuery = query.Encode()
		}
	}
	return u.String()
}

func shellQuote(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	if oneLine(word) == word {
		return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	var quoted strings.Builder
	for _, b := range []byte(word) {
		if b < ' ' || b > '~' || b == '\'' || b == '\\' {
			fmt.Fprintf(&quoted, `\%03o`, b)
		} else {
			quoted.WriteByte(b)
		}
	}
	return "$'" + quoted.String() + "'"
}
