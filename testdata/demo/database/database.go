package database

import "context"

type Row struct{ ID, Name string }

type Table interface {
	Update(ctx context.Context, row *Row) error
}

// Right: a database's Update is no write.
func Rename(ctx context.Context, client Table, row *Row) {
	row.Name = "new"
	client.Update(ctx, row)
}
