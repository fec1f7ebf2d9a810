//! Embed slc, the incremental compiler database for SL.
