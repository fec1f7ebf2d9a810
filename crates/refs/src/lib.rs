//! The Ref pass of slc: links, types, constants, flow and storage.
