// The driver for Go; harness/solution/driver_run.h has its protocol. It shares a package with the
// user's file and with a main that calls everyplyServe; hence the prefix on its names.
package main

import (
	"bufio"
	"fmt"
	everyplyRand "math/rand"
	"os"
	"runtime"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	everyplyTime "time" // The user may well have a variable named time.
	"unsafe"
)

const (
	everyplyRequestFD, everyplyReplyFD, everyplyPageFD = 3, 4, 5
	everyplyStepLoading                                = 1
)

// This constraint serves the min and max that are added to a file that calls them.
type everyplyOrdered interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 |
		~float32 | ~float64 | ~string
}

// This file is given to the compiler first, so this is set up before the user's variables.
var everyplyStep = func() *uint64 {
	page, err := syscall.Mmap(everyplyPageFD, 0, 8, syscall.PROT_READ|syscall.PROT_WRITE,
		syscall.MAP_SHARED)
	if err != nil {
		panic(err)
	}
	seed, _ := strconv.ParseInt(os.Getenv("EVERYPLY_SEED"), 10, 64) // everyply wrote it
	everyplyRand.Seed(seed)
	step := (*uint64)(unsafe.Pointer(&page[0]))
	*step = everyplyStepLoading
	return step
}()

func everyplyMoves(request string) [][]int {
	moves := make([][]int, len(request))
	for ply := range moves {
		cell := int(request[ply] - '0')
		moves[ply] = []int{cell / 3, cell % 3}
	}
	return moves
}

func everyplyPair(request string) (pair [2]int) {
	for i, field := range strings.Fields(request) {
		pair[i], _ = strconv.Atoi(field) // The request comes from everyply, so it is well formed.
	}
	return pair
}

func everyplyBoard(request string) []string {
	return []string{request[:3], request[3:6], request[6:]}
}

func everyplyLoop[Input, Answer any](replies *bufio.Writer, stage func(string) Input,
	call func(Input) Answer, spell func(Answer) string) {
	requests := bufio.NewScanner(os.NewFile(everyplyRequestFD, "requests"))
	var staged []Input
	for requests.Scan() {
		if request := requests.Text(); request != "" {
			staged = append(staged, stage(request))
			continue
		}
		answers := make([]Answer, len(staged))
		if os.Args[1] == "time" {
			start := everyplyTime.Now()
			for i, input := range staged {
				answers[i] = call(input)
			}
			fmt.Fprintf(replies, "#%d\n", everyplyTime.Since(start).Nanoseconds())
		} else {
			for i, input := range staged {
				atomic.AddUint64(everyplyStep, 1)
				answers[i] = call(input)
			}
		}
		for _, answer := range answers {
			replies.WriteString(spell(answer))
			replies.WriteByte('\n')
		}
		replies.Flush()
		staged = staged[:0]
	}
}

func everyplyReportPanic(replies *bufio.Writer, cause any) {
	fmt.Fprintf(replies, "!it panicked:\n%v\n", cause)
	calls := make([]uintptr, 12)
	frames := runtime.CallersFrames(calls[:runtime.Callers(0, calls)])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		ours := strings.Contains(frame.Function, "everyply") || frame.Function == "main.main"
		if name := strings.TrimPrefix(frame.Function, "main."); name != frame.Function && !ours {
			fmt.Fprintf(replies, "  at %s (everyply_solution.go:%d)\n", name, frame.Line)
		}
	}
}

func everyplyServe(entry any) {
	replies := bufio.NewWriter(os.NewFile(everyplyReplyFD, "replies"))
	defer replies.Flush() // If a write fails, everyply notices the missing answers.
	defer func() {
		if cause := recover(); cause != nil {
			everyplyReportPanic(replies, cause)
		}
	}()
	shapes := os.Args[2]
	if call, ok := entry.(func([][]int) string); ok && shapes == "move_list string" {
		everyplyLoop(replies, everyplyMoves, call, strconv.Quote)
	} else if call, ok := entry.(func(int, int) string); ok && shapes == "pair string" {
		spread := func(pair [2]int) string { return call(pair[0], pair[1]) }
		everyplyLoop(replies, everyplyPair, spread, strconv.Quote)
	} else if call, ok := entry.(func([]string) bool); ok && shapes == "board truth" {
		everyplyLoop(replies, everyplyBoard, call, strconv.FormatBool)
	} else if call, ok := entry.(func([]string) int); ok && shapes == "board number" {
		everyplyLoop(replies, everyplyBoard, call, strconv.Itoa)
	} else {
		fmt.Fprintf(replies, "?it is a %T\n", entry)
	}
}
