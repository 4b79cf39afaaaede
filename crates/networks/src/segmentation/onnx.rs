//! Takes the weights out of the network's ONNX file.

use std::{collections::HashMap, vec};

use rten_onnx::onnx::{DataType, GraphProto, ModelProto, TensorProto};

use crate::NetworkError;

/// A file's tensors of floats, in the order in which its graph first uses them. Their names differ from
/// one export to the next.
pub struct Tensors(vec::IntoIter<TensorProto>);

impl Tensors {
    pub fn of(onnx: &[u8]) -> Result<Self, NetworkError> {
        let graph = ModelProto::parse_buf(onnx).map_err(NetworkError::of)?.graph;
        let mut graph = graph.ok_or_else(|| NetworkError::of("it has no graph"))?;
        let floats = graph.initializer.drain(..).filter(|it| it.data_type == Some(DataType::FLOAT));
        let mut unused: HashMap<_, _> =
            floats.filter_map(|it| Some((it.name.clone()?, it))).collect();
        let used = inputs(&graph).into_iter().filter_map(|name| unused.remove(name));
        Ok(Self(Vec::from_iter(used).into_iter()))
    }

    /// Fails unless the next tensor has this shape.
    pub fn next(&mut self, shape: &[usize]) -> Result<Vec<f32>, NetworkError> {
        let fits = |it: &TensorProto| it.dims.iter().copied().eq(shape.iter().map(|&it| it as i64));
        let values = self.0.next().filter(fits).map(|tensor| match tensor.raw_data {
            Some(bytes) => {
                bytes.borrow().as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()
            }
            None => tensor.float_data,
        });
        let values = values.filter(|values| values.len() == shape.iter().product::<usize>());
        values.ok_or_else(|| NetworkError::of(format!("it lacks weights of the shape {shape:?}")))
    }
}

/// What each node reads, and the nodes in its branches.
fn inputs(graph: &GraphProto) -> Vec<&String> {
    let of_nodes = graph.node.iter().flat_map(|node| {
        node.input.iter().chain(node.attribute.iter().flat_map(|it| &it.g).flat_map(inputs))
    });
    of_nodes.collect()
}
