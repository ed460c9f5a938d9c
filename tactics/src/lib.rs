//! Neighbour queries, standing places and steering for large crowds.

#![forbid(unsafe_code)]
