package fileagent

import (
	"fmt"
	"strings"
	"testing"

	"github.com/heddle/heddle/internal/test/clitest"
	"github.com/heddle/heddle/internal/test/proof/memcap"
)

func TestLimitsFromBothSides(t *testing.T) {
	if !memcap.Enter(t, 256<<20) {
		return
	}
	for past := range 2 {
		sh := clitest.New(t)
		for i := range 500 + past {
			sh.Write(fmt.Sprint("many/", i), "")
		}
		sh.Write("lines.txt", strings.Repeat("otter\n", 100+past))
		sh.Write("long.txt", "\n"+strings.Repeat("x", 64<<10-1+past))
		for _, c := range [][3]string{
			{"list_files", `{"path":"many"}`, "There are more files"},
			{"search_files", `{"query":"otter","path":"lines.txt"}`, "There is more"},
			{"read_file", `{"path":"long.txt"}`, "Read on from line 2"},
		} {
			if got := use(t, false, sh.Dir, c[0], c[1]); strings.Contains(got, c[2]) != (past == 1) || len(got) < 40 {
				t.Errorf("%d past its limit, %s ends in %q", past, c[0], got[max(len(got)-80, 0):])
			}
		}
	}
}
