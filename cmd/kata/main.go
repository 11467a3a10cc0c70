// Command kata grades solutions to Go concurrency katas and runs timed practice.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"example.com/inflight/internal/term"
)

const helpWidth = 80

func main() { os.Exit(int(run())) }

func run() exitCode {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	root := rootCommand()
	ran := false
	beforeRun(root, func() { ran = true })
	cmd, err := root.ExecuteContextC(ctx)
	// Cobra's own errors have no type, but they all come before a command runs.
	if err != nil && !ran {
		err = asUsageError(cmd, err)
	}
	if _, said := errors.AsType[exitCode](err); (err == nil || said) && term.Stdout.Err() != nil {
		err = fmt.Errorf("cannot write the output: %w", term.Stdout.Err())
	}
	return explainExit(err)
}

func rootCommand() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "kata",
		Short: "Practise and grade Go concurrency katas",
		Long: `Practise and grade Go concurrency katas.

KATA is a built-in kata's name, the path of a private kata's folder, such as
./ours/gate, or the name of one within a folder that $INFLIGHT_KATAS lists.`,
		Example: `  kata init ~/katas    make a workspace (a checkout is one already)
  kata list            see the katas, and what to do next
  kata learn basics    read the primer, if you are new to goroutines
  kata learn pool      read a kata's lesson
  kata practice pool   a timed round, graded on every save
  kata hunt            find and fix one bug, in five minutes
  kata grade pool      one verdict, with no clock`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetOut(term.Stdout)
	addGroup(root, "Practice:", listCommand(), practiceCommand(), huntCommand(), hintCommand(), solutionCommand(),
		resetCommand(), statsCommand())
	addGroup(root, "Study:", learnCommand(), traceCommand(), reviewCommand())
	addGroup(root, "Grading:", gradingCommands()...)
	addGroup(root, "Your own katas:", newCommand(), checkCommand())
	addGroup(root, "Set-up:", initCommand(), doctorCommand())
	root.SetHelpCommandGroupID("Set-up:")
	root.SetCompletionCommandGroupID("Set-up:")
	wrapped := fmt.Sprintf(".FlagUsagesWrapped %d ", helpWidth)
	root.SetUsageTemplate(strings.ReplaceAll(root.UsageTemplate(), ".FlagUsages ", wrapped))
	tightenBuiltins(root)
	return root
}

func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, cmd := range commands {
		cmd.GroupID = title
		root.AddCommand(cmd)
	}
}

// tightenBuiltins makes usage errors in help and completion fail, where Cobra would exit 0.
func tightenBuiltins(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Args = func(_ *cobra.Command, args []string) error {
				_, _, err := root.Find(args)
				return err
			}
		case "completion":
			cmd.Example = "  source <(kata completion bash)"
			cmd.RunE = func(*cobra.Command, []string) error {
				return usagef("name a shell: bash, zsh, fish or powershell")
			}
		}
	}
}

// beforeRun has every command call hook once its flags and arguments have been accepted.
func beforeRun(cmd *cobra.Command, hook func()) {
	if runE := cmd.RunE; runE != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			hook()
			return runE(cmd, args)
		}
	}
	for _, sub := range cmd.Commands() {
		beforeRun(sub, hook)
	}
}

func asUsageError(cmd *cobra.Command, err error) error {
	message := strings.TrimSpace(err.Error())
	if cmd.Name() == "help" {
		cmd = cmd.Root()
	}
	if !strings.Contains(message, "--help") {
		message += "\nSee: " + cmd.CommandPath() + " --help"
	}
	return usagef("%s", message)
}

// release is set by the linker, in make dist.
var release string

func version() string {
	module := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		module = info.Main.Version
	}
	return fmt.Sprintf("%s %s %s/%s", cmp.Or(release, module), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
