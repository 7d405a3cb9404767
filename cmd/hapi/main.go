// Command hapi reads, writes and checks the archives of Total Annihilation and TA: Kingdoms.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/hapi/hapi/internal/ui/cli"
)

// grace is how long a command may clean up after Ctrl-C. One that is blocked,
// on stdin say, would otherwise never notice.
const grace = 900 * time.Millisecond

func main() {
	// list has nothing to clean up, and the threads that signals need slow its start.
	if len(os.Args) > 1 && os.Args[1] == "list" {
		os.Exit(cli.Run(context.Background(), os.Args[1:]))
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, func() {
		stop()
		time.Sleep(grace)
		os.Exit(1)
	})
	os.Exit(cli.Run(ctx, os.Args[1:]))
}
