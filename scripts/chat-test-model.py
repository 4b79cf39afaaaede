"""Writes SmolLM2-135M-Instruct as GGUF, for the test against a real llama-server.

    python scripts/chat-test-model.py OUT.gguf

It needs the `gguf` package. llama.cpp's own converter would also need PyTorch.
"""

import json
import os
import struct
import sys
from urllib.request import urlopen

import gguf
import numpy as np

HUB = os.environ.get("HF_ENDPOINT", "https://huggingface.co")
MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def main(path):
    config = json.loads(fetch("config.json"))
    writer = gguf.GGUFWriter(f"{path}.part", "llama")
    add_sizes(writer, config)
    add_tokenizer(writer, config)
    add_weights(writer, config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    os.replace(f"{path}.part", path)


def fetch(name):
    with urlopen(f"{HUB}/{MODEL}/resolve/main/{name}", timeout=300) as answer:
        return answer.read()


def add_sizes(writer, config):
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])


def add_tokenizer(writer, config):
    tokenizer = json.loads(fetch("tokenizer.json"))
    vocabulary, merges = tokenizer["model"]["vocab"], tokenizer["model"]["merges"]
    tokens = sorted(vocabulary, key=vocabulary.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    kinds = gguf.TokenType
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([kinds.CONTROL if token in special else kinds.NORMAL for token in tokens])
    writer.add_token_merges([pair if isinstance(pair, str) else " ".join(pair) for pair in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_chat_template(json.loads(fetch("tokenizer_config.json"))["chat_template"])


def add_weights(writer, config):
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    q8_0 = gguf.GGMLQuantizationType.Q8_0
    for name, weights in tensors(fetch("model.safetensors")):
        # llama.cpp wants the two halves of each rotary head interleaved.
        if count := heads.get(name.split(".")[-2]):
            halves = weights.reshape(count, 2, -1, weights.shape[1])
            weights = halves.swapaxes(1, 2).reshape(weights.shape)
        name = names.get_name(name, try_suffixes=[".weight"])
        if weights.ndim == 1:
            writer.add_tensor(name, weights)
        else:
            writer.add_tensor(name, gguf.quantize(weights, q8_0), raw_dtype=q8_0)


def tensors(file):
    """NumPy has no bfloat16, which is the upper half of a float32."""
    (header_size,) = struct.unpack_from("<Q", file)
    header = json.loads(file[8 : 8 + header_size])
    header.pop("__metadata__", None)
    for name, tensor in header.items():
        assert tensor["dtype"] == "BF16", name
        start, end = tensor["data_offsets"]
        upper = np.frombuffer(file, "<u2", (end - start) // 2, 8 + header_size + start)
        yield name, (upper.astype(np.uint32) << 16).view(np.float32).reshape(tensor["shape"])


if __name__ == "__main__":
    main(*sys.argv[1:])
