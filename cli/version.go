package cli

import (
	"cmp"
	"runtime"
	"runtime/debug"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/heddle/heddle/internal/journal"
	"github.com/heddle/heddle/internal/version"
)

// build says what a program was made from.
type build struct {
	Module   string `json:"module"`
	Version  string `json:"version"`
	Commit   string `json:"commit"`
	Heddle   string `json:"heddle"`
	Go       string `json:"go"`
	Platform string `json:"platform"`
	Format   int    `json:"format"`
}

func buildOf(info *debug.BuildInfo) build {
	b := build{
		Module:   info.Main.Path,
		Version:  cmp.Or(info.Main.Version, version.None),
		Heddle:   version.Of(info),
		Go:       runtime.Version(),
		Platform: runtime.GOOS + "/" + runtime.GOARCH,
		Format:   journal.NewestFormat,
	}
	for _, setting := range info.Settings {
		if setting.Key == "vcs.revision" {
			b.Commit = setting.Value
		}
	}
	return b
}

func (e *Env) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Show the versions of this program, Heddle, Go and the stored format",
		Args:  takes(0),
		RunE: func(*cobra.Command, []string) error {
			b := buildOf(version.Build())
			if e.json {
				e.stdout.object(b)
				return nil
			}
			rows := [][]string{{"module", b.Module}, {"version", b.Version}}
			if b.Commit != "" {
				rows = append(rows, []string{"commit", b.Commit})
			}
			if b.Module != version.Module {
				rows = append(rows, []string{"heddle", b.Heddle})
			}
			e.stdout.table(append(rows, []string{"go", b.Go}, []string{"platform", b.Platform}, []string{"format", strconv.Itoa(b.Format)}))
			return nil
		},
	}
}
