// Tells Flakegate when each spec begins and ends. It joins the build of a suite's tests through `go build -overlay`.
// A panic or a failure here would fail the spec, so errors are ignored.
package suite_test

import (
	flakegatejson "encoding/json"
	flakegateos "os"
	flakegateregexp "regexp"
	flakegatestrconv "strconv"
	flakegatestrings "strings"
	flakegatetime "time"

	flakegateginkgo "github.com/onsi/ginkgo/v2"
)

// The imports have names of their own, since the suite's external tests share this package and may declare `json`.
// A file filter matches a spec by any of its nodes, so the next line gives ours a location outside the project.
//
//line /flakegate:1
func init() {
	folder := flakegateos.Getenv("FLAKEGATE_GINKGO_EVENTS")
	flakegateos.Unsetenv("FLAKEGATE_GINKGO_EVENTS")
	// What the suite builds in its turn must not depend on our files.
	if flags, found := flakegateos.LookupEnv("FLAKEGATE_GINKGO_GOFLAGS"); found {
		flakegateos.Unsetenv("FLAKEGATE_GINKGO_GOFLAGS")
		flakegateos.Setenv("GOFLAGS", flags)
		if flags == "" {
			flakegateos.Unsetenv("GOFLAGS")
		}
	}
	// With these flags Ginkgo would print our nodes, or choose specs by them.
	showsNodes := flakegateregexp.MustCompile(`-ginkgo\.(vv|show-node-events|progress|focus-file|skip-file)\b`)
	if folder == "" || showsNodes.MatchString(flakegatestrings.Join(flakegateos.Args, " ")) {
		return
	}

	type object = map[string]interface{}
	path := folder + "/" + flakegatestrconv.Itoa(flakegateos.Getpid()) + ".jsonl"
	tell := func(event object) {
		// A process runs one spec at a time, so one key serves them all.
		event["key"] = "ginkgo"
		if file, err := flakegateos.OpenFile(path, flakegateos.O_APPEND|flakegateos.O_CREATE|flakegateos.O_WRONLY, 0644); err == nil {
			flakegatejson.NewEncoder(file).Encode(event)
			file.Close()
		}
	}

	flakegateginkgo.ReportBeforeEach(func(spec flakegateginkgo.SpecReport) {
		// A spec that is not to run has its state already.
		if spec.State != 0 {
			return
		}
		name := "[It] " + spec.FullText()
		if labels := spec.Labels(); len(labels) > 0 {
			name += " [" + flakegatestrings.Join(labels, ", ") + "]"
		}
		tell(object{"event": "test", "test": object{"name": name, "suite": "", "classname": ""}})
		tell(object{"event": "began", "at": flakegatetime.Now().UnixNano() / 1e6})
	})

	flakegateginkgo.ReportAfterEach(func(spec flakegateginkgo.SpecReport) {
		// A spec that a signal cut short is still to be named as running.
		if spec.NumAttempts == 0 || flakegatestrings.HasPrefix(spec.Failure.Message, "Interrupted by User") {
			return
		}
		status := spec.State.String()
		if spec.Failed() {
			status = "failed"
		}
		tell(object{"event": "ended", "status": status, "seconds": spec.RunTime.Seconds()})
	})
}
