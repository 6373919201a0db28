// A very small operator: it writes a message into the status of each Greeting.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"math/rand"
	"os"
	"os/exec"
	"strconv"
	"time"
)

// One rollout in four takes this long, as when an image has to be pulled.
const slowRollout = 5 * time.Second

var chance = rand.New(rand.NewSource(seed()))

// With GREETER_SEED, the same rollouts are slow in every run.
func seed() int64 {
	if seed, err := strconv.ParseInt(os.Getenv("GREETER_SEED"), 10, 64); err == nil {
		return seed
	}
	return time.Now().UnixNano()
}

type greeting struct {
	Metadata struct{ Name string }
	Spec     struct{ To string }
	Status   struct{ Message string }
}

func message(to string) string {
	if to == "" {
		to = "world"
	}
	return "Hello, " + to
}

func setMessage(name, message string) error {
	patch := fmt.Sprintf(`{"status": {"message": %q}}`, message)
	return exec.Command("kubectl", "patch", "greeting", name, "--type=merge", "-p", patch).Run()
}

func reconcile() error {
	listed, err := exec.Command("kubectl", "get", "greetings", "-o", "json").Output()
	if err != nil {
		return err
	}
	var list struct{ Items []greeting }
	if err := json.Unmarshal(listed, &list); err != nil {
		return err
	}
	for _, item := range list.Items {
		wanted := message(item.Spec.To)
		if item.Status.Message == wanted {
			continue
		}
		if chance.Intn(4) == 0 {
			if err := setMessage(item.Metadata.Name, "Rolling out"); err != nil {
				return err
			}
			time.Sleep(slowRollout)
		}
		if err := setMessage(item.Metadata.Name, wanted); err != nil {
			return err
		}
	}
	return nil
}

func main() {
	for ; ; time.Sleep(500 * time.Millisecond) {
		if err := reconcile(); err != nil {
			log.Print(err)
		}
	}
}
