// Gives a suite's process the arguments that Flakegate has for it. On the command line, other packages would refuse
// them, Go would cache no result, and all of a suite's processes would get the same.
package suite_test

import (
	flakegatejson "encoding/json"
	flakegateos "os"
	flakegatestrconv "strconv"
	flakegatestrings "strings"
)

var flakegateFolder = flakegateos.Getenv("FLAKEGATE_GINKGO_EVENTS")
var flakegatePid = flakegatestrconv.Itoa(flakegateos.Getpid())

func init() {
	flakegateos.Unsetenv("FLAKEGATE_GINKGO_EVENTS")
	// What the suite builds in its turn must not depend on our files.
	if flags, found := flakegateos.LookupEnv("FLAKEGATE_GINKGO_GOFLAGS"); found {
		flakegateos.Unsetenv("FLAKEGATE_GINKGO_GOFLAGS")
		flakegateos.Setenv("GOFLAGS", flags)
		if flags == "" {
			flakegateos.Unsetenv("GOFLAGS")
		}
	}
	var byPackage map[string]struct{ Before, After []string }
	if text, err := flakegateos.ReadFile(flakegateFolder + "/arguments"); err == nil && flakegateFolder != "" {
		flakegatejson.Unmarshal([]byte(flakegatestrings.ReplaceAll(string(text), "FLAKEGATE_PID", flakegatePid)), &byPackage)
	}
	ours, given := byPackage["IMPORT_PATH"], flakegateos.Args
	flakegateos.Args = append(append(append(given[:1:1], ours.Before...), given[1:]...), ours.After...)
}
