//! The fifth-edition views with the reader of stat blocks, which loads only when it is needed.

oddsmith::worker_main!(Fifth);
