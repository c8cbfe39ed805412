import { useQuery } from "@tanstack/react-query";
import { meQuery } from "../api/session";

export const useMe = () => useQuery({ ...meQuery, refetchOnMount: false }).data;
