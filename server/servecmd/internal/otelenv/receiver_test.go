package otelenv_test

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	metricspb "go.opentelemetry.io/proto/otlp/collector/metrics/v1"
	tracespb "go.opentelemetry.io/proto/otlp/collector/trace/v1"
	commonpb "go.opentelemetry.io/proto/otlp/common/v1"
	spanpb "go.opentelemetry.io/proto/otlp/trace/v1"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"
)

// receiver takes OTLP over HTTP and gRPC on one local port.
type receiver struct {
	url string

	mu       sync.Mutex
	requests []*http.Request
	resource []*commonpb.KeyValue
	spans    map[string][]*spanpb.Span
	metrics  []string
}

type traceService struct {
	tracespb.UnimplementedTraceServiceServer
	*receiver
}

func (s traceService) Export(_ context.Context, req *tracespb.ExportTraceServiceRequest) (*tracespb.ExportTraceServiceResponse, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, batch := range req.ResourceSpans {
		s.resource = batch.Resource.Attributes
		for _, scope := range batch.ScopeSpans {
			for _, span := range scope.Spans {
				s.spans[span.Name] = append(s.spans[span.Name], span)
			}
		}
	}
	return &tracespb.ExportTraceServiceResponse{}, nil
}

type metricService struct {
	metricspb.UnimplementedMetricsServiceServer
	*receiver
}

func (s metricService) Export(_ context.Context, req *metricspb.ExportMetricsServiceRequest) (*metricspb.ExportMetricsServiceResponse, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, batch := range req.ResourceMetrics {
		for _, scope := range batch.ScopeMetrics {
			for _, m := range scope.Metrics {
				s.metrics = append(s.metrics, m.Name)
			}
		}
	}
	return &metricspb.ExportMetricsServiceResponse{}, nil
}

func overHTTP[Request, Response any](t *testing.T, export func(context.Context, *Request) (Response, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Content-Type") != "application/x-protobuf" {
			return
		}
		req := new(Request)
		if err := proto.Unmarshal(must(io.ReadAll(r.Body)), any(req).(proto.Message)); err != nil {
			t.Error(err)
		}
		must(export(r.Context(), req))
	}
}

func newReceiver(t *testing.T) *receiver {
	r := &receiver{spans: map[string][]*spanpb.Span{}}
	traces, metrics, rpc := traceService{receiver: r}, metricService{receiver: r}, grpc.NewServer()
	tracespb.RegisterTraceServiceServer(rpc, traces)
	metricspb.RegisterMetricsServiceServer(rpc, metrics)
	mux := http.NewServeMux()
	mux.Handle("POST /v1/traces", overHTTP(t, traces.Export))
	mux.Handle("POST /v1/metrics", overHTTP(t, metrics.Export))
	mux.Handle("/", rpc)

	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		r.mu.Lock()
		r.requests = append(r.requests, req.Clone(context.Background()))
		r.mu.Unlock()
		mux.ServeHTTP(w, req)
	}))
	server.Config.Protocols = new(http.Protocols)
	server.Config.Protocols.SetHTTP1(true)
	server.Config.Protocols.SetUnencryptedHTTP2(true)
	server.Start()
	t.Cleanup(server.Close)
	r.url = server.URL
	return r
}

// heard lists the requests so far: each one's path and content type.
func (r *receiver) heard() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	var requests []string
	for _, req := range r.requests {
		requests = append(requests, req.URL.Path+" "+req.Header.Get("Content-Type"))
	}
	return strings.Join(requests, ", ")
}

func find(attributes []*commonpb.KeyValue, key string) *commonpb.AnyValue {
	for _, a := range attributes {
		if a.Key == key {
			return a.Value
		}
	}
	return nil
}
