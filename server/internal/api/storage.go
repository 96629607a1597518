package api

// threadStorage has LangGraph's three sections. Here a checkpoint holds its step's
// writes, channel values are snapshots, and pending writes are all other records.
type threadStorage struct {
	Thread        string        `json:"thread_id"`
	TotalBytes    int           `json:"total_bytes"`
	Checkpoints   storedRecords `json:"checkpoints"`
	ChannelValues storedValues  `json:"channel_values"`
	PendingWrites storedRecords `json:"pending_writes"`
}

type storedRecords struct {
	Count int `json:"count"`
	Bytes int `json:"bytes"`
}

type storedValues struct {
	storedRecords
	ByChannel map[string]storedField `json:"by_channel"`
}

type storedField struct {
	Versions int `json:"versions"`
	Bytes    int `json:"bytes"`
}

func (c *call) getStorage() (any, error) {
	t, err := c.thread()
	if err != nil {
		return nil, err
	}
	rt := c.Runtime(t.Graph)
	found, err := rt.Log(t.ID).Footprint(c.ctx)
	if err != nil {
		return nil, err
	}
	fields := map[string]storedField{}
	if rt.Graph != nil {
		for _, field := range rt.Graph.Shown("") { // clients do not learn of private fields
			tally := found.Fields[field.Name]
			fields[field.Name] = storedField{Versions: tally.Count, Bytes: tally.Bytes}
		}
	}
	return threadStorage{
		Thread:        t.ID,
		TotalBytes:    found.Checkpoints.Bytes + found.Snapshots.Bytes + found.Others.Bytes,
		Checkpoints:   storedRecords(found.Checkpoints),
		ChannelValues: storedValues{storedRecords(found.Snapshots), fields},
		PendingWrites: storedRecords(found.Others),
	}, nil
}
