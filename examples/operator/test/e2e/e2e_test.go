package e2e

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
)

func TestE2E(t *testing.T) { RunSpecs(t, "Greeter") }

func kubectl(input string, args ...string) string {
	GinkgoHelper()
	command := exec.Command("kubectl", args...)
	command.Stdin = strings.NewReader(input)
	output, err := command.CombinedOutput()
	if err != nil {
		Fail(fmt.Sprintf("kubectl %s: %s", args[0], output))
	}
	return string(output)
}

func greet(name, to string) {
	GinkgoHelper()
	object := "{apiVersion: example.com/v1, kind: Greeting, metadata: {name: %s}, spec: {to: %q}}"
	kubectl("---\n"+fmt.Sprintf(object, name, to), "apply", "-f", "-")
	DeferCleanup(func() { kubectl("", "delete", "greeting", name) })
}

func messageOf(name string) string {
	GinkgoHelper()
	return kubectl("", "get", "greeting", name, "-o", "jsonpath={.status.message}")
}

// Waits for a message that begins with this text, and gives all of it.
func awaitMessage(name, start string) string {
	GinkgoHelper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(200 * time.Millisecond) {
		if message := messageOf(name); message != "" && strings.HasPrefix(message, start) {
			return message
		}
		if time.Now().After(deadline) {
			Fail(fmt.Sprintf("%s never said %q", name, start))
		}
	}
}

var _ = Describe("a Greeting", func() {
	// The flake: it waits for any message, and in a slow rollout the first is "Rolling out".
	It("greets by name", func() {
		greet("named", "Ada")
		if got := awaitMessage("named", ""); got != "Hello, Ada" {
			Fail(fmt.Sprintf("the message is %q", got))
		}
	})

	It("greets the world by default", func() {
		greet("plain", "")
		awaitMessage("plain", "Hello, world")
	})
})
