"""What Tic Tac Turn and Qubic share: the 4x4x4 grid."""
