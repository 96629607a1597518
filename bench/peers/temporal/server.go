package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"net"
	"net/url"
	"strings"
	"syscall"
	"time"

	"go.temporal.io/api/serviceerror"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/server/common/cluster"
	"go.temporal.io/server/common/config"
	"go.temporal.io/server/common/dynamicconfig"
	"go.temporal.io/server/common/log"
	"go.temporal.io/server/common/metrics"
	"go.temporal.io/server/common/persistence/sql/sqlplugin/postgresql"
	"go.temporal.io/server/temporal"
	"go.temporal.io/server/tools/common/schema"
	sqltool "go.temporal.io/server/tools/sql"
	"google.golang.org/protobuf/types/known/durationpb"
)

// startServer starts Temporal's four services on free loopback ports, and returns the front end's address.
func startServer(mainURL, visibilityURL string) (string, error) {
	logger := log.NewZapLogger(log.BuildZapLogger(log.Config{Level: "error"}))
	mainStore, err := newStore(mainURL, "postgresql/v12/temporal", logger)
	if err != nil {
		return "", err
	}
	visibilityStore, err := newStore(visibilityURL, "postgresql/v12/visibility", logger)
	if err != nil {
		return "", err
	}
	ports, err := freePorts(2 * len(temporal.DefaultServices))
	if err != nil {
		return "", err
	}
	services := map[string]config.Service{}
	for i, name := range temporal.DefaultServices {
		services[name] = config.Service{RPC: config.RPC{
			GRPCPort:        ports[2*i],
			MembershipPort:  ports[2*i+1],
			BindOnLocalHost: true,
		}}
	}
	frontend := fmt.Sprint("127.0.0.1:", services["frontend"].RPC.GRPCPort)
	cfg := &config.Config{
		Global: config.Global{Membership: config.Membership{MaxJoinDuration: 30 * time.Second, BroadcastAddress: "127.0.0.1"}},
		Persistence: config.Persistence{
			DefaultStore:     "main",
			VisibilityStore:  "visibility",
			NumHistoryShards: 4, // as in Temporal's own configuration; 32 or 512 are no faster on two cores,
			DataStores:       map[string]config.DataStore{"main": {SQL: mainStore}, "visibility": {SQL: visibilityStore}},
		},
		ClusterMetadata: &cluster.Config{
			FailoverVersionIncrement: 10,
			MasterClusterName:        "active",
			CurrentClusterName:       "active",
			ClusterInformation: map[string]cluster.ClusterInformation{
				"active": {Enabled: true, InitialFailoverVersion: 1, RPCAddress: frontend},
			},
		},
		Services:     services,
		PublicClient: config.PublicClient{HostPort: frontend},
	}
	server, err := temporal.NewServer(
		temporal.WithConfig(cfg),
		temporal.ForServices(temporal.DefaultServices),
		temporal.WithLogger(logger),
		temporal.WithCustomMetricsHandler(metrics.NoopMetricsHandler),
		temporal.WithDynamicConfigClient(dynamicconfig.StaticClient{
			// The check would report to Temporal's makers.
			dynamicconfig.EnableServerVersionCheck.Key(): false,
			// A worker is handed its next task in the answer to its last, and need not poll for it.
			dynamicconfig.EnableActivityEagerExecution.Key(): true,
			dynamicconfig.EnableEagerWorkflowStart.Key():     true,
		}),
	)
	if err != nil {
		return "", err
	}
	return frontend, server.Start()
}

// newStore gives an empty database one of Temporal's schemas, with the code of Temporal's own tool.
func newStore(databaseURL, schemaName string, logger log.Logger) (*config.SQL, error) {
	u, err := url.Parse(databaseURL)
	if err != nil || u.Port() == "" {
		return nil, errors.New("a database's URL must name its host and port") // the parser's error would show the password
	}
	password, _ := u.User.Password()
	store := &config.SQL{
		PluginName:      postgresql.PluginNamePGX,
		ConnectProtocol: "tcp",
		ConnectAddr:     u.Host,
		DatabaseName:    strings.TrimPrefix(u.Path, "/"),
		User:            u.User.Username(),
		Password:        password,
		MaxConns:        20,
		MaxIdleConns:    20,
	}
	conn, err := sqltool.NewConnection(store, logger)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	if err := schema.NewSetupSchemaTask(conn, &schema.SetupConfig{InitialVersion: "0.0"}, logger).Run(); err != nil {
		return nil, err
	}
	err = schema.NewUpdateSchemaTask(conn, &schema.UpdateConfig{DBName: store.DatabaseName, SchemaName: schemaName}, logger).Run()
	return store, err
}

// freePorts finds free loopback ports below 32,768. Temporal keeps ports in a
// smallint on Postgres, and those that Linux hands out are too high for that.
func freePorts(n int) ([]int, error) {
	var ports []int
	for port := 20_000 + rand.IntN(10_000); len(ports) < n && port <= math.MaxInt16; port++ {
		listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
		if errors.Is(err, syscall.EADDRINUSE) {
			continue
		}
		if err != nil {
			return nil, err
		}
		if err := listener.Close(); err != nil {
			return nil, err
		}
		ports = append(ports, port)
	}
	if len(ports) < n {
		return nil, errors.New("too few ports are free")
	}
	return ports, nil
}

// registerNamespace returns once the services' caches have the new namespace.
func registerNamespace(ctx context.Context, c client.Client) error {
	_, err := c.WorkflowService().RegisterNamespace(ctx, &workflowservice.RegisterNamespaceRequest{
		Namespace:                        namespace,
		WorkflowExecutionRetentionPeriod: durationpb.New(24 * time.Hour),
	})
	if err != nil {
		return err
	}
	for {
		_, err := c.ListWorkflow(ctx, &workflowservice.ListWorkflowExecutionsRequest{})
		if _, unknown := errors.AsType[*serviceerror.NamespaceNotFound](err); !unknown {
			return err
		}
		time.Sleep(100 * time.Millisecond)
	}
}
