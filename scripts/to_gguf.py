"""Fetch a Hugging Face model and write it as GGUF: to_gguf.py MODEL FILE.

Handles just the two test models of scripts/models. llama.cpp's own converter
handles many more, but it is not in llama.cpp's package and it needs PyTorch.
"""

# These libraries are installed by scripts/models alone.
# mypy: disable-error-code="import-not-found,import-untyped"

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gguf
import numpy as np
import safetensors
from huggingface_hub import hf_hub_download

Json = dict[str, Any]


def tensors(folder: Path) -> Iterator[tuple[str, Any]]:
    """Yield each weight as float32."""
    for name, tensor in safetensors.deserialize((folder / "model.safetensors").read_bytes()):
        if tensor["dtype"] == "BF16":
            # numpy has no bfloat16, which is the top half of a float32.
            data = (np.frombuffer(tensor["data"], np.uint16).astype(np.uint32) << 16).view(np.float32)
        elif tensor["dtype"] == "F32":
            data = np.frombuffer(tensor["data"], np.float32)
        elif name.endswith("position_ids"):
            continue
        else:
            sys.exit(f"{name} has the unsupported type {tensor['dtype']}")
        yield name, data.reshape(tensor["shape"])


def pair_rotary_rows(weight: Any, heads: int) -> Any:
    """Interleave the two halves of each head, which llama.cpp rotates as neighbours."""
    rows, columns = weight.shape
    return weight.reshape(heads, 2, -1, columns).swapaxes(1, 2).reshape(rows, columns)


def describe_llama(out: Any, config: Json) -> None:
    out.add_head_count_kv(config["num_key_value_heads"])
    out.add_layer_norm_rms_eps(config["rms_norm_eps"])
    out.add_rope_freq_base(config["rope_theta"])
    out.add_tokenizer_model("gpt2")
    out.add_tokenizer_pre("smollm")
    out.add_add_bos_token(False)


def describe_bert(out: Any, config: Json) -> None:
    out.add_layer_norm_eps(config["layer_norm_eps"])
    out.add_causal_attention(False)
    out.add_pooling_type(gguf.PoolingType.MEAN)
    out.add_token_type_count(config["type_vocab_size"])
    out.add_tokenizer_model("bert")


def add_vocabulary(out: Any, folder: Path, word_pieces: bool) -> None:
    tokenizer = json.loads((folder / "tokenizer.json").read_text(encoding="utf-8"))
    ids = tokenizer["model"]["vocab"]
    special = {token["content"] for token in tokenizer["added_tokens"] if token["special"]}
    tokens = sorted(ids, key=ids.get)
    out.add_token_types([gguf.TokenType.CONTROL if t in special else gguf.TokenType.NORMAL for t in tokens])
    if word_pieces:
        # llama.cpp marks the start of a word, where BERT marks its continuation.
        tokens = [t if t in special else t[2:] if t.startswith("##") else "\u2581" + t for t in tokens]
    out.add_token_list(tokens)
    gguf.SpecialVocab(folder, load_merges=not word_pieces).add_to_gguf(out)


def convert(model: str, file: str) -> None:
    needed = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"]
    fetched = [Path(hf_hub_download(model, name)) for name in needed]
    folder = fetched[0].parent
    config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
    kind = config["model_type"]
    architecture, describe = {
        "llama": (gguf.MODEL_ARCH.LLAMA, describe_llama),
        "bert": (gguf.MODEL_ARCH.BERT, describe_bert),
    }[kind]

    out = gguf.GGUFWriter(file, kind)
    out.add_block_count(config["num_hidden_layers"])
    out.add_context_length(config["max_position_embeddings"])
    out.add_embedding_length(config["hidden_size"])
    out.add_feed_forward_length(config["intermediate_size"])
    out.add_head_count(config["num_attention_heads"])
    describe(out, config)
    add_vocabulary(out, folder, word_pieces=kind == "bert")

    names = gguf.get_tensor_name_map(architecture, config["num_hidden_layers"])
    for name, data in tensors(folder):
        if name.startswith("pooler."):
            continue
        if name.endswith("q_proj.weight"):
            data = pair_rotary_rows(data, config["num_attention_heads"])
        if name.endswith("k_proj.weight"):
            data = pair_rotary_rows(data, config["num_key_value_heads"])
        if kind == "llama" and data.ndim == 2:
            data = data.astype(np.float16)
        out.add_tensor(names.get_name(name, try_suffixes=(".weight", ".bias")), data)

    out.write_header_to_file()
    out.write_kv_data_to_file()
    out.write_tensors_to_file()
    out.close()


if __name__ == "__main__":
    convert(*sys.argv[1:])
