package apiclient

import (
	"fmt"

	"github.com/google/uuid"
)

// DerivedID returns the UUID that stands for some texts.
func DerivedID(parts ...string) string {
	return uuid.NewSHA1(uuid.NameSpaceOID, fmt.Appendf(nil, "%q", parts)).String()
}
