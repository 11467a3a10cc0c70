package confine

import "errors"

func installFilter(string) error { return errors.ErrUnsupported }
