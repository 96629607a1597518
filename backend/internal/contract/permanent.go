package contract

// Permanent marks an error that no wait will mend. A run stops on it, where it would otherwise keep trying to save.
func Permanent(err error) error { return permanentError{err} }

type permanentError struct{ error }

func (e permanentError) Unwrap() error { return e.error }
func (permanentError) Permanent() bool { return true }
