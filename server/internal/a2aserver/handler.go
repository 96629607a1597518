package a2aserver

import (
	"context"
	"errors"
	"iter"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/internal/apiclient"
)

// handler has A2A's operations.
type handler struct{ *Agent }

func (h handler) GetTask(ctx context.Context, req *a2a.GetTaskRequest) (*a2a.Task, error) {
	task, err := h.current(ctx, req.ID)
	return task, protocolError(err)
}

func (h handler) SendMessage(ctx context.Context, req *a2a.SendMessageRequest) (a2a.SendMessageResult, error) {
	t, err := h.send(ctx, req.Message)
	if err == nil && (req.Config == nil || !req.Config.ReturnImmediately) {
		err = unlessEnded(h.Conn.Wait(ctx, t.thread(), t.last().ID))
	}
	if err != nil {
		return nil, protocolError(err)
	}
	task, err := h.current(ctx, t.id())
	if err != nil {
		return nil, protocolError(err)
	}
	return task, nil
}

// unlessEnded drops the error of a run that has failed or was cancelled, which the task's status tells.
func unlessEnded(err error) error {
	if _, failed := errors.AsType[*apiclient.Failure](err); failed || errors.Is(err, heddle.ErrCancelled) {
		return nil
	}
	return err
}

func (h handler) SendStreamingMessage(ctx context.Context, req *a2a.SendMessageRequest) iter.Seq2[a2a.Event, error] {
	return h.stream(ctx, func() (task, error) { return h.send(ctx, req.Message) })
}

func (h handler) SubscribeToTask(ctx context.Context, req *a2a.SubscribeToTaskRequest) iter.Seq2[a2a.Event, error] {
	return h.stream(ctx, func() (task, error) { return h.find(ctx, req.ID) })
}

func (h handler) stream(ctx context.Context, open func() (task, error)) iter.Seq2[a2a.Event, error] {
	return func(yield func(a2a.Event, error) bool) {
		t, err := open()
		if err == nil {
			err = h.streamTask(ctx, t, func(e a2a.Event) bool { return yield(e, nil) })
		}
		if err != nil {
			yield(nil, protocolError(err))
		}
	}
}

// streamTask sends the task as working, its last run's tokens, its result and its status.
func (h handler) streamTask(ctx context.Context, t task, send func(a2a.Event) bool) error {
	working := t.with(a2a.TaskStateWorking)
	if !send(working) {
		return nil
	}
	var replies apiclient.Replies
	streamed := ""
	for e, err := range h.Conn.Events(ctx, t.thread(), t.last().ID, []string{apiclient.TokenMode}) {
		if err := unlessEnded(err); err != nil {
			return err
		}
		for _, chunk := range replies.Read(e.Data) {
			if chunk.Text == "" || e.Namespace != "" {
				continue
			}
			// Each reply takes the place of the one before, since only the last is the result.
			update := a2a.NewArtifactUpdateEvent(working, resultID, a2a.NewTextPart(chunk.Text))
			update.Append = chunk.MessageID == streamed
			streamed = chunk.MessageID
			if !send(update) {
				return nil
			}
		}
	}
	end, err := h.current(ctx, t.id())
	if err != nil {
		return err
	}
	for _, artifact := range end.Artifacts {
		if !send(&a2a.TaskArtifactUpdateEvent{TaskID: end.ID, ContextID: end.ContextID, Artifact: artifact, LastChunk: true}) {
			return nil
		}
	}
	send(&a2a.TaskStatusUpdateEvent{TaskID: end.ID, ContextID: end.ContextID, Status: end.Status})
	return nil
}

func (h handler) CancelTask(ctx context.Context, req *a2a.CancelTaskRequest) (*a2a.Task, error) {
	if err := h.cancel(ctx, req.ID); err != nil {
		return nil, protocolError(err)
	}
	return h.GetTask(ctx, &a2a.GetTaskRequest{ID: req.ID})
}

func (h handler) cancel(ctx context.Context, id a2a.TaskID) error {
	t, err := h.find(ctx, id)
	if err != nil {
		return err
	}
	now, err := h.describe(ctx, t)
	switch {
	case err != nil || now.Status.State == a2a.TaskStateCanceled:
		return err
	case now.Status.State.Terminal():
		return a2a.NewError(a2a.ErrTaskNotCancelable, "the task has ended")
	case now.Status.State == a2a.TaskStateInputRequired:
		return h.Conn.Update(ctx, t.thread(), apiclient.StateUpdate{As: heddle.End})
	}
	return h.Conn.Cancel(ctx, t.thread(), t.last().ID)
}

func (handler) ListTasks(context.Context, *a2a.ListTasksRequest) (*a2a.ListTasksResponse, error) {
	return nil, a2a.NewError(a2a.ErrUnsupportedOperation, "tasks are not listed; use POST /runs/search")
}

func (handler) GetTaskPushConfig(context.Context, *a2a.GetTaskPushConfigRequest) (*a2a.PushConfig, error) {
	return nil, a2a.ErrPushNotificationNotSupported
}

func (handler) ListTaskPushConfigs(context.Context, *a2a.ListTaskPushConfigRequest) (*a2a.ListTaskPushConfigResponse, error) {
	return nil, a2a.ErrPushNotificationNotSupported
}

func (handler) CreateTaskPushConfig(context.Context, *a2a.PushConfig) (*a2a.PushConfig, error) {
	return nil, a2a.ErrPushNotificationNotSupported
}

func (handler) DeleteTaskPushConfig(context.Context, *a2a.DeleteTaskPushConfigRequest) error {
	return a2a.ErrPushNotificationNotSupported
}

func (handler) GetExtendedAgentCard(context.Context, *a2a.GetExtendedAgentCardRequest) (*a2a.AgentCard, error) {
	return nil, a2a.ErrExtendedCardNotConfigured
}
