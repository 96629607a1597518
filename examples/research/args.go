package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/pflag"
)

var errUsage = errors.New(`give one of these:
  ask QUESTION [--dir FOLDER] [--encoding NAME]   search a folder, and draft an answer
  answer true | false | MORE WORDS                publish the draft, drop it, or search again
  continue                                        go on with a run that was killed or failed`)

// request is what the command line asks for.
type request struct {
	verb, text    string
	dir, encoding string
}

func parse(args []string) (request, error) {
	var req request
	flags := pflag.NewFlagSet("research", pflag.ContinueOnError)
	flags.SetOutput(io.Discard) // errUsage is the help
	flags.StringVar(&req.dir, "dir", "", "")
	flags.StringVar(&req.encoding, "encoding", "", "")
	err := flags.Parse(args)
	if errors.Is(err, pflag.ErrHelp) || err == nil && flags.NArg() == 0 {
		return req, errUsage
	}
	if err != nil {
		return req, fmt.Errorf("%w; %w", err, errUsage)
	}

	req.verb = flags.Arg(0)
	req.text = strings.TrimSpace(strings.Join(flags.Args()[1:], " "))
	hasText := req.text != ""
	hasFlags := flags.NFlag() > 0
	switch {
	case req.verb == "ask" && hasText,
		req.verb == "answer" && hasText && !hasFlags,
		req.verb == "continue" && !hasText && !hasFlags:
		return req, nil
	}
	return req, errUsage
}
