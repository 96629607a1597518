package redis

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	goredis "github.com/redis/go-redis/v9"
)

// oldestMajor is the first Redis whose scripts take flags.
const oldestMajor = 7

// checkServers refuses a server, or a shard, on which threads are not safe.
func checkServers(ctx context.Context, client goredis.UniversalClient) error {
	if cluster, ok := client.(*goredis.ClusterClient); ok {
		return cluster.ForEachMaster(ctx, func(ctx context.Context, node *goredis.Client) error { return checkServers(ctx, node) })
	}
	// Hosted servers seldom allow CONFIG, and before Redis 7 INFO takes one section.
	info, err := client.Info(ctx).Result()
	if goredis.HasErrorPrefix(err, "NOPERM") {
		return nil
	} else if err != nil {
		return err
	}
	fields := map[string]string{}
	for line := range strings.Lines(info) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), ":")
		fields[name] = value
	}
	major, _, _ := strings.Cut(fields["redis_version"], ".")
	if n, err := strconv.Atoi(major); err == nil && n < oldestMajor {
		return fmt.Errorf("the server is Redis %d: upgrade it to %d or later", n, oldestMajor)
	}
	if policy := fields["maxmemory_policy"]; strings.HasPrefix(policy, "allkeys") && fields["maxmemory"] != "0" {
		return fmt.Errorf("the server's maxmemory-policy is %q, so it would drop parts of threads when full: set it to noeviction", policy)
	}
	return nil
}
