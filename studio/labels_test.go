package studio

import (
	"encoding/json"
	"errors"
	"testing"

	"github.com/heddle/heddle"
)

func TestReadingsOfAFilter(t *testing.T) {
	for filter, want := range map[string]string{
		``:                             `[{}]`,
		`plan=pro`:                     `[{"plan":"pro"}]`,
		`order=100507`:                 `[{"order":100507},{"order":"100507"}]`,
		`order="100507"`:               `[{"order":"100507"}]`,
		`order=007`:                    `[{"order":"007"}]`,
		` paid = true , plan = pro `:   `[{"paid":true,"plan":"pro"},{"paid":"true","plan":"pro"}]`,
		`name=Smith, Ann, plan=pro`:    `[{"name":"Smith, Ann","plan":"pro"}]`,
		`street=3 Mill Lane`:           `[{"street":"3 Mill Lane"}]`,
		`sum="a=b, c=d", tags=["x",1]`: `[{"sum":"a=b, c=d","tags":["x",1]}]`,
		`token=abc==`:                  `[{"token":"abc=="}]`,
		`plan`:                         ``,
		`=pro`:                         ``,
		`a=1, b=1, c=1, d=1, e=1`:      ``,
	} {
		readings, err := readingsOf(filter)
		if want == "" {
			if !errors.Is(err, heddle.ErrInvalid) {
				t.Errorf("%s is not refused: %v", filter, err)
			}
			continue
		}
		got, encodeErr := json.Marshal(readings)
		if string(got) != want {
			t.Errorf("%s reads as %s, want %s (%v)", filter, got, want, errors.Join(err, encodeErr))
		}
	}
}
