"""OpenAI's weights in faster-whisper's format, as `ct2-transformers-converter` writes them.

That program needs PyTorch, which is gigabytes, only to read the tensors.
"""

import json
import shutil
from pathlib import Path

from ctranslate2.specs import LayerSpec, WhisperSpec
from huggingface_hub import hf_hub_download
from numpy import concatenate, zeros
from safetensors.numpy import load_file
from tokenizers import Tokenizer

FILES = ["config.json", "generation_config.json", "tokenizer.json", "model.safetensors"]


def prepare(size: str, models: Path) -> Path:
    target, download = models / size, models / f"{size}.download"
    if not target.exists():
        for name in FILES:
            hf_hub_download(f"openai/whisper-{size}", name, local_dir=download)
        partial = download / "converted"
        partial.mkdir(exist_ok=True)
        convert(download, partial)
        partial.rename(target)
        shutil.rmtree(download)
    return target


def convert(source: Path, target: Path) -> None:
    config, generation = (json.loads((source / name).read_text()) for name in FILES[:2])
    stored = load_file(source / "model.safetensors")
    tensors = {name.removeprefix("model."): it.astype("float32") for name, it in stored.items()}

    def linear(spec: LayerSpec, *names: str) -> None:
        """Several matrices become one. Keys have no bias."""
        weights = [tensors[f"{name}.weight"] for name in names]
        spec.weight = concatenate(weights)
        none = zeros(len(weights[0]), "float32")
        spec.bias = concatenate([tensors.get(f"{name}.bias", none) for name in names])

    def norm(spec: LayerSpec, name: str) -> None:
        spec.gamma, spec.beta = tensors[f"{name}.weight"], tensors[f"{name}.bias"]

    def attention(spec: LayerSpec, name: str, *groups: str) -> None:
        norm(spec.layer_norm, f"{name}_layer_norm")
        for matrix, group in zip(spec.linear, groups, strict=True):
            linear(matrix, *(f"{name}.{part}_proj" for part in group.split()))

    sides = ["encoder", "decoder"]
    model = WhisperSpec(*(config[f"{s}_{n}"] for s in sides for n in ["layers", "attention_heads"]))
    for side in sides:
        stack = getattr(model, side)
        stack.position_encodings.encodings = tensors[f"{side}.embed_positions.weight"]
        norm(stack.layer_norm, f"{side}.layer_norm")
        for index, layer in enumerate(stack.layer):
            name = f"{side}.layers.{index}"
            attention(layer.self_attention, f"{name}.self_attn", "q k v", "out")
            if side == "decoder":
                attention(layer.attention, f"{name}.encoder_attn", "q", "k v", "out")
            norm(layer.ffn.layer_norm, f"{name}.final_layer_norm")
            linear(layer.ffn.linear_0, f"{name}.fc1")
            linear(layer.ffn.linear_1, f"{name}.fc2")
    linear(model.encoder.conv1, "encoder.conv1")
    linear(model.encoder.conv2, "encoder.conv2")
    model.decoder.embeddings.weight = tensors["decoder.embed_tokens.weight"]
    model.decoder.projection.weight = tensors["decoder.embed_tokens.weight"]

    ids = Tokenizer.from_file(str(source / "tokenizer.json")).get_vocab()
    tokens = sorted(ids, key=ids.__getitem__)
    tokens += [f"<|{0.02 * tick:.2f}|>" for tick in range(config["vocab_size"] - len(tokens))]
    model.register_vocabulary(tokens)
    model.config.suppress_ids = generation["suppress_tokens"]
    model.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    model.config.alignment_heads = generation["alignment_heads"]
    model.config.lang_ids = sorted(generation["lang_to_id"].values())
    model.validate()
    model.optimize(quantization="int8")
    model.save(str(target))
    shutil.copy(source / "tokenizer.json", target)
