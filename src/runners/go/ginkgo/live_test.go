// Tells Flakegate when each spec begins and ends. It joins the build of a suite's tests through `go build -overlay`.
// A panic or a failure here would fail the spec, so errors are ignored.
package suite_test

import (
	flakegatecontext "context"
	flakegatejson "encoding/json"
	flakegateio "io"
	flakegateos "os"
	flakegatereflect "reflect"
	flakegateregexp "regexp"
	flakegatestrconv "strconv"
	flakegatestrings "strings"
	flakegatesync "sync"
	flakegatetime "time"
	flakegateunsafe "unsafe"

	flakegateginkgo "github.com/onsi/ginkgo/v2"
	flakegateformatter "github.com/onsi/ginkgo/v2/formatter"
	flakegatereporters "github.com/onsi/ginkgo/v2/reporters"
)

// The imports have names of their own, since the suite's tests share this package and may declare `json`.
// A file filter matches a spec by any of its nodes, so ours get a place that only a filter for every file matches.
//
//line /:100000
func init() {
	// With these flags Ginkgo would print our nodes, and without their place.
	showsNodes := flakegateregexp.MustCompile(`-ginkgo\.(show-node-events|progress)\b`)
	if flakegateFolder == "" || showsNodes.MatchString(flakegatestrings.Join(flakegateos.Args, " ")) {
		return
	}

	live := &flakegateLive{path: flakegateFolder + "/" + flakegatePid + ".jsonl"}
	live.folder, _ = flakegateos.Getwd()
	// A container's body runs as the suite starts, and one without specs shows nowhere.
	flakegateginkgo.Describe("", func() {
		live.began(flakegateginkgo.SpecReport{}, "[BeforeSuite]")
	})
	// Before 2.5 a spec has no timeline, so nodes leave no trace.
	if _, hasTimeline := flakegatereflect.TypeOf(flakegateginkgo.SpecReport{}).FieldByName("SpecEvents"); !hasTimeline {
		flakegateginkgo.ReportBeforeEach(live.willRun)
		flakegateginkgo.ReportAfterEach(live.didRun)
		return
	}
	flakegateginkgo.BeforeEach(live.join)
	flakegateformatter.ColorableStdOut = &flakegateConsole{out: flakegateformatter.ColorableStdOut}
}

// Leaves out the lines that -vv prints for our node. Ginkgo writes a line, and then its newline.
type flakegateConsole struct {
	out       flakegateio.Writer
	inOurLine bool
}

func (console *flakegateConsole) Write(bytes []byte) (int, error) {
	text := string(bytes)
	endsOurLine := console.inOurLine && text == "\n"
	console.inOurLine = flakegatestrings.Contains(text, " TOP-LEVEL ") && flakegatestrings.Contains(text, "- /:100")
	if console.inOurLine || endsOurLine {
		return len(bytes), nil
	}
	return console.out.Write(bytes)
}

type flakegateObject = map[string]interface{}

type flakegateLive struct {
	path, folder, description string
	// A process runs one spec at a time. This is its key, or empty.
	running string
	count   int
}

func (live *flakegateLive) tell(event flakegateObject) {
	event["key"] = live.running
	if file, err := flakegateos.OpenFile(live.path, flakegateos.O_APPEND|flakegateos.O_CREATE|flakegateos.O_WRONLY, 0644); err == nil {
		flakegatejson.NewEncoder(file).Encode(event)
		file.Close()
	}
}

// Ends the suite's set-up, whose result only Ginkgo knows.
func (live *flakegateLive) pause() {
	if live.running != "" {
		live.tell(flakegateObject{"event": "paused"})
	}
	live.running = ""
}

func (live *flakegateLive) began(spec flakegateginkgo.SpecReport, name string) {
	live.pause()
	live.count++
	live.running = flakegatestrconv.Itoa(live.count)
	test := flakegateObject{"name": name, "suite": live.description, "classname": live.description, "group": live.folder}
	began := flakegateObject{"event": "began", "at": flakegatetime.Now().UnixNano() / 1e6, "pid": flakegateos.Getpid()}
	if flakegatestrings.HasPrefix(name, "[It] ") {
		test["idName"], test["selector"] = name[len("[It] "):], flakegateObject{"text": spec.FullText()}
	} else {
		// In a parallel run, a suite's hook may be waiting for the specs of other processes.
		test["hook"], began["holds"] = true, "reported"
	}
	live.tell(flakegateObject{"event": "test", "test": test})
	live.tell(began)
}

func (live *flakegateLive) willRun(spec flakegateginkgo.SpecReport) {
	// A spec that is not to run has its state already.
	if spec.State != 0 {
		return
	}
	name := flakegatestrings.TrimSpace("[" + spec.LeafNodeType.String() + "] " + spec.FullText())
	if labels := spec.Labels(); len(labels) > 0 {
		name += " [" + flakegatestrings.Join(labels, ", ") + "]"
	}
	live.began(spec, name)
}

func (live *flakegateLive) didRun(spec flakegateginkgo.SpecReport) {
	// A spec that a signal cut short is still to be named as running.
	if flakegatestrings.HasPrefix(spec.Failure.Message, "Interrupted by User") {
		live.running = ""
	}
	if live.running == "" || spec.NumAttempts == 0 {
		live.pause()
		return
	}
	status := spec.State.String()
	if spec.Failed() {
		status = "failed"
	}
	live.tell(flakegateObject{"event": "ended", "status": status, "seconds": spec.RunTime.Seconds(), "message": spec.Failure.Message})
	live.running = ""
}

// Every node adds lines to a spec's timeline, in the user's own reports too. Only the suite's reporter hears of a spec
// without being a node, and can take those lines out again. Ginkgo has no API to add one, but a context holds its suite.
func (live *flakegateLive) join(context flakegatecontext.Context) {
	defer func() {
		if recover() != nil {
			live.pause()
		}
	}()
	suite := flakegatereflect.ValueOf(context).Elem().FieldByName("suite").Elem()
	field := func(name string) interface{} {
		value := suite.FieldByName(name)
		return flakegatereflect.NewAt(value.Type(), flakegateunsafe.Pointer(value.UnsafeAddr())).Interface()
	}
	reporter := field("reporter").(*flakegatereporters.Reporter)
	if _, hasJoined := (*reporter).(flakegateReporter); hasJoined {
		return
	}
	ours := flakegateReporter{*reporter, live, field("currentSpecReport").(*flakegateginkgo.SpecReport), *field("selectiveLock").(**flakegatesync.Mutex)}
	report := field("report").(*flakegateginkgo.Report)
	live.description, live.folder = report.SuiteDescription, report.SuitePath
	live.willRun(flakegateginkgo.CurrentSpecReport())
	*reporter = ours
}

type flakegateReporter struct {
	flakegatereporters.Reporter
	live    *flakegateLive
	current *flakegateginkgo.SpecReport
	lock    *flakegatesync.Mutex
}

func (ours flakegateReporter) WillRun(spec flakegateginkgo.SpecReport) {
	ours.live.willRun(spec)
	ours.Reporter.WillRun(spec)
}

func (ours flakegateReporter) DidRun(flakegateginkgo.SpecReport) {
	ours.removeOurNode()
	ours.live.didRun(*ours.current)
	ours.Reporter.DidRun(*ours.current)
}

// By reflection, since this file must compile with versions that have no timeline.
func (ours flakegateReporter) removeOurNode() {
	ours.lock.Lock()
	defer ours.lock.Unlock()
	defer func() { _ = recover() }()
	events := flakegatereflect.ValueOf(ours.current).Elem().FieldByName("SpecEvents")
	kept := flakegatereflect.Zero(events.Type())
	for index := 0; index < events.Len(); index++ {
		if event := events.Index(index); event.FieldByName("CodeLocation").FieldByName("FileName").String() != "/" {
			kept = flakegatereflect.Append(kept, event)
		}
	}
	events.Set(kept)
}
