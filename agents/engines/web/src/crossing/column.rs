//! One value of every unit or strike, handed over in one copy.

use js_sys::{BigUint64Array, Float32Array, Int32Array, Uint8Array, Uint16Array};
use wasm_bindgen::JsValue;

/// A number that has a typed array.
pub(crate) trait Element: Copy + Default {
    type Array;

    /// Copies the values to the start of the array, which grows if it must, and gives a view of them.
    fn show(values: &[Self], array: &mut Option<Self::Array>) -> JsValue;
}

macro_rules! elements {
    ($($number:ty: $array:ty),*) => {$(
        impl Element for $number {
            type Array = $array;

            fn show(values: &[Self], array: &mut Option<$array>) -> JsValue {
                let length = values.len() as u32;
                array.take_if(|it| it.length() < length || it.length() == 0);
                let new = || <$array>::new_with_length(length.next_power_of_two());
                let view = array.get_or_insert_with(new).subarray(0, length);
                view.copy_from(values);
                view.into()
            }
        }
    )*};
}
elements!(f32: Float32Array, i32: Int32Array, u8: Uint8Array, u16: Uint16Array, u64: BigUint64Array);

/// The array is JavaScript's own. A view of the module's memory would spare the copy, but would
/// silently go empty whenever a later call made that memory grow.
pub(crate) struct Column<T: Element> {
    values: Vec<T>,
    array: Option<T::Array>,
}

impl<T: Element> Default for Column<T> {
    fn default() -> Self {
        Self { values: Vec::new(), array: None }
    }
}

impl<T: Element> Column<T> {
    pub(crate) fn show<const N: usize>(
        &mut self,
        rows: impl ExactSizeIterator<Item = [T; N]>,
    ) -> JsValue {
        self.values.resize(N * rows.len(), T::default());
        self.values.as_chunks_mut().0.iter_mut().zip(rows).for_each(|(place, row)| *place = row);
        T::show(&self.values, &mut self.array)
    }
}
