"""sherpa-onnx's diarization of one file, as RTTM: peer.py SEGMENTATION VOICEPRINTS THRESHOLD FILE"""

import sys

import sherpa_onnx as sherpa
import soundfile

segmentation, voiceprints, threshold, file = sys.argv[1:]
config = sherpa.OfflineSpeakerDiarizationConfig(
    segmentation=sherpa.OfflineSpeakerSegmentationModelConfig(
        pyannote=sherpa.OfflineSpeakerSegmentationPyannoteModelConfig(model=segmentation)
    ),
    embedding=sherpa.SpeakerEmbeddingExtractorConfig(model=voiceprints),
    clustering=sherpa.FastClusteringConfig(num_clusters=-1, threshold=float(threshold)),
)
audio, _ = soundfile.read(file, dtype="float32")
for turn in sherpa.OfflineSpeakerDiarization(config).process(audio).sort_by_start_time():
    print(f"SPEAKER file 1 {turn.start:.3f} {turn.duration:.3f} <NA> <NA> {turn.speaker} <NA> <NA>")
