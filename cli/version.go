package cli

import (
	"cmp"
	"reflect"
	"runtime"
	"runtime/debug"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/journal"
)

// noVersion is Go's word for a module that was built from a folder.
const noVersion = "(devel)"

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

var heddleModule = reflect.TypeFor[heddle.Config]().PkgPath()

func thisBuild() build {
	info, _ := debug.ReadBuildInfo()
	return buildOf(cmp.Or(info, &debug.BuildInfo{}))
}

func buildOf(info *debug.BuildInfo) build {
	b := build{Module: info.Main.Path, Version: cmp.Or(info.Main.Version, noVersion), Heddle: noVersion,
		Go: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH, Format: journal.NewestFormat}
	for _, setting := range info.Settings {
		if setting.Key == "vcs.revision" {
			b.Commit = setting.Value
		}
	}
	for _, m := range append([]*debug.Module{&info.Main}, info.Deps...) {
		if m.Path == heddleModule {
			b.Heddle = cmp.Or(cmp.Or(m.Replace, m).Version, noVersion)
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
			b := thisBuild()
			if e.json {
				e.stdout.object(b)
				return nil
			}
			rows := [][]string{{"module", b.Module}, {"version", b.Version}}
			if b.Commit != "" {
				rows = append(rows, []string{"commit", b.Commit})
			}
			if b.Module != heddleModule {
				rows = append(rows, []string{"heddle", b.Heddle})
			}
			e.stdout.table(append(rows, []string{"go", b.Go}, []string{"platform", b.Platform}, []string{"format", strconv.Itoa(b.Format)}))
			return nil
		},
	}
}
