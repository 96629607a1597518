"""Makes one thread in an SQLite file whose checkpoints only `serde` can read."""

import sqlite3
import sys

import peer_graphs
from langgraph.checkpoint.serde.encrypted import EncryptedSerializer
from langgraph.checkpoint.sqlite import SqliteSaver


class Reverser:
    def encrypt(self, plaintext):
        return "reversed", plaintext[::-1]

    def decrypt(self, ciphername, ciphertext):
        return ciphertext[::-1]


serde = EncryptedSerializer(Reverser())

if __name__ == "__main__":
    saver = SqliteSaver(sqlite3.connect(sys.argv[1], check_same_thread=False), serde=serde)
    peer_graphs.approval().compile(checkpointer=saver).invoke({"item": "refund"}, {"configurable": {"thread_id": "t"}})
