// suite.test: a Go suite on controller-runtime's envtest that knows nothing of Flakegate. It needs the `kubernetes` tools to run.
import {writeFileSync} from 'node:fs'
import {join} from 'node:path'

const SUITE = `package controller

import (
	"os"
	"regexp"
	"testing"
	"time"

	core "k8s.io/api/core/v1"
	meta "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

func must(err error) {
	if err != nil {
		panic(err)
	}
}

// The server must stop long before it would give up on open watches.
func start(t *testing.T, definitions ...string) *rest.Config {
	server := envtest.Environment{
		BinaryAssetsDirectory:    os.Getenv("SUITE_PROGRAMS"),
		CRDDirectoryPaths:        definitions,
		ControlPlaneStartTimeout: 5 * time.Minute,
		ControlPlaneStopTimeout:  40 * time.Second,
	}
	config, err := server.Start()
	must(err)
	t.Cleanup(func() { must(server.Stop()) })
	return config
}

// The server lives for three writes.
func TestBriefly(t *testing.T) {
	maps := client.NewForConfigOrDie(start(t)).ConfigMaps("default")
	cart := &core.ConfigMap{ObjectMeta: meta.ObjectMeta{Name: "cart"}, Data: map[string]string{"size": "1"}}
	cart, err := maps.Create(t.Context(), cart, meta.CreateOptions{})
	must(err)
	cart.Data["size"] = "2"
	_, err = maps.Update(t.Context(), cart, meta.UpdateOptions{FieldManager: "resizer"})
	must(err)
	must(maps.Delete(t.Context(), "cart", meta.DeleteOptions{}))
}

// It writes at once, but its server then lives until somebody has been sent those writes.
func TestCustomKind(t *testing.T) {
	config := start(t, "crds")
	kind := schema.GroupVersionResource{Group: "example.com", Version: "v1", Resource: "widgets"}
	widgets := dynamic.NewForConfigOrDie(config).Resource(kind).Namespace("default")
	// As a controller's cache does first.
	_, err := widgets.List(t.Context(), meta.ListOptions{})
	must(err)
	cart := &unstructured.Unstructured{Object: map[string]any{"apiVersion": "example.com/v1", "kind": "Widget", "size": "1"}}
	cart.SetName("cart")
	cart, err = widgets.Create(t.Context(), cart, meta.CreateOptions{})
	must(err)
	cart.Object["size"] = "2"
	_, err = widgets.Update(t.Context(), cart, meta.UpdateOptions{FieldManager: "resizer"})
	must(err)
	must(widgets.Delete(t.Context(), "cart", meta.DeleteOptions{}))

	sent := regexp.MustCompile("apiserver_watch_events_total.*[wW]idget.* [3-9]")
	for metrics := []byte{}; !sent.Match(metrics); {
		metrics, err = client.NewForConfigOrDie(config).RESTClient().Get().AbsPath("/metrics").DoRaw(t.Context())
		must(err)
	}
}
`

export default ({dir, run}) => {
  writeFileSync(
    join(dir, 'go.mod'),
    'module example.com/controller\n\ngo 1.24\n\nrequire sigs.k8s.io/controller-runtime v0.22.4\n'
  )
  writeFileSync(join(dir, 'suite_test.go'), SUITE)
  run(['go', 'mod', 'tidy'])
  run(['go', 'test', '-c', '-vet=off', '-o', 'suite.test'])
}
